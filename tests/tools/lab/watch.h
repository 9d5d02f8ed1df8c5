// Watches a student's host while it runs: its clock, its buffers and its launches. redirect.h sends
// the host's OpenCL calls here.
#ifndef WATCH_H
#define WATCH_H

#include "device.h"

enum { TELLTALE = 16 }; // bytes

typedef struct {
    // From the runner.
    const void *telltale; // a piece of the answer, which the host may not upload before a launch
    bool skips_kernels;
    // Of the latest call of the host.
    double ms;      // on the clock
    double host_ms; // of those, in the host's own code
    int leaks;      // buffers that it did not release
} Watch;
extern Watch watch;

// clock.c
void watch_start(void);
void watch_stop(void);
// A call that is off the clock stands between the first and one of the last two, which return its
// result. So does a call in which the host waits for the device, after watch_wait().
void watch_pause(void);
void watch_wait(void);
cl_int resume_status(cl_int status);
void *resume_object(void *object);
void watch_upload(const void *from, size_t bytes);
bool holds_telltale(const void *data, size_t bytes, const void *telltale);
__typeof__(clEnqueueNDRangeKernel) watched_launch;
cl_int watched_task(cl_command_queue queue, cl_kernel kernel, cl_uint waits, const cl_event *list,
                    cl_event *event);

// buffers.c
int release_leaks(void); // returns how many there were
cl_mem watched_object(cl_mem object);
__typeof__(clCreateBuffer) watched_buffer;
__typeof__(clCreateSubBuffer) watched_part;
__typeof__(clRetainMemObject) watched_retain, watched_release;
__typeof__(clEnqueueWriteBuffer) watched_write;
__typeof__(clEnqueueMapBuffer) watched_map;
__typeof__(clEnqueueUnmapMemObject) watched_unmap;

#endif
