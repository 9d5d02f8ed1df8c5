// Watches a student's host while it runs: its clock, its buffers and its launches. redirect.h sends
// the host's OpenCL calls here.
#ifndef WATCH_H
#define WATCH_H

#include "device.h"

enum { MARKER_BYTES = 16 };

typedef struct {
    // From the runner.
    const void *marker; // a piece of the answer, which the host may not upload before a launch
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
#define OFF_STATUS(call) (watch_pause(), resume_status(call))
#define OFF_OBJECT(call) (watch_pause(), resume_object(call))
void watch_upload(const void *from, size_t bytes);
__typeof__(clEnqueueNDRangeKernel) watched_launch;
__typeof__(clEnqueueTask) watched_task;

// buffers.c
int release_leaks(void);          // returns how many there were
bool is_held(const void *object); // whether it is one of the host's buffers
char *host_array(cl_mem buffer);  // of CL_MEM_USE_HOST_PTR, or NULL
cl_mem watched_object(cl_mem object);
__typeof__(clCreateBuffer) watched_buffer;
__typeof__(clCreateSubBuffer) watched_part;
__typeof__(clRetainMemObject) watched_retain, watched_release;

// transfers.c
void note_transfer(cl_bool blocking, bool is_read); // one that cannot be delayed
void end_transfers(void);                           // the host has waited
void forget_transfers(void);                        // the host has returned
__typeof__(clEnqueueWriteBuffer) watched_write;
__typeof__(clEnqueueReadBuffer) watched_read;
__typeof__(clEnqueueMapBuffer) watched_map;
__typeof__(clEnqueueUnmapMemObject) watched_unmap;

// kernels.c
__typeof__(clCreateKernel) watched_kernel;
__typeof__(clSetKernelArg) watched_argument;

// calls.c
#define WATCHED(call) __typeof__(call) watched_##call
WATCHED(clFinish);
WATCHED(clWaitForEvents);
WATCHED(clGetEventInfo);
WATCHED(clCreateImage);
WATCHED(clEnqueueWriteBufferRect);
WATCHED(clEnqueueReadBufferRect);
WATCHED(clEnqueueWriteImage);
WATCHED(clEnqueueReadImage);
WATCHED(clCreateCommandQueue);
WATCHED(clReleaseCommandQueue);
WATCHED(clCreateProgramWithSource);
WATCHED(clBuildProgram);
WATCHED(clReleaseProgram);
WATCHED(clCreateKernelsInProgram);
WATCHED(clReleaseKernel);
WATCHED(device_build);
#undef WATCHED
cl_mem watched_clCreateImage2D(cl_context context, cl_mem_flags flags,
                               const cl_image_format *format, size_t width, size_t height,
                               size_t pitch, void *host, cl_int *status);

#endif
