// OpenCL set-up: platform, device, context, queue and program. Buffers, arguments and launches are
// the lesson, so each chapter's host makes those calls itself.
#ifndef DEVICE_H
#define DEVICE_H

#include "opencl.h"

typedef struct Device {
    cl_platform_id platform;
    cl_device_id id;
    cl_context context;
    cl_command_queue queue; // in order: each command starts after the one before has ended
    char name[256];
    const char *kind; // "cpu", "gpu" or "other"
    bool is_cpu, is_nvidia;
    bool shares_memory; // kernels can work on the host's arrays in place
    size_t units;       // compute units: cores or multiprocessors
    size_t max_group;   // work-items in a work-group
    size_t max_height;  // of those, along a range's second dimension
    size_t memory;      // bytes in all buffers
    size_t max_buffer;  // bytes in one buffer
    size_t max_local;   // bytes of local memory for a work-group
} Device;

void device_list(void);
Device *device_open(const char *selector); // as --device; NULL for the default
void device_close(Device *device);

// `wanted`, halved until the device allows a work-group of that many items.
size_t device_group(const Device *device, size_t wanted);
// A kernel may allow fewer items than its device. If it does not allow `group`, this lowers the
// device's max_group and returns false, so that the host can plan again.
bool device_allows(Device *device, cl_kernel kernel, size_t group);
// Exits with both sizes if no buffer of the device can hold `bytes`.
void device_require(const Device *device, size_t bytes);
// Compiles `source`, or exits after the compiler's messages. A first option of -w hides warnings.
cl_program device_build(const Device *device, const char *name, const char *source,
                        const char *options);

#endif
