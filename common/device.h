// OpenCL set-up: platform, device, context, queue and program. Buffers, arguments and launches are
// the lesson, so each chapter's host makes those calls itself.
#ifndef DEVICE_H
#define DEVICE_H

#include "opencl.h"

typedef struct Device {
    cl_platform_id platform;
    cl_device_id id;
    cl_context context;
    cl_command_queue queue; // in order, and its events have their commands' times
    char name[256];
    const char *kind;             // "cpu", "gpu" or "other"
    bool is_cpu, is_nvidia;       // the second is true of NVIDIA's own driver
    bool shares_memory;           // kernels can work on the host's arrays in place
    size_t units;                 // compute units: cores or multiprocessors
    size_t max_group, max_height; // work-items in a work-group, and along its second dimension
    size_t memory, max_buffer;    // bytes in all buffers, and in one
    size_t max_local;             // bytes of local memory for a work-group
} Device;

enum { MAX_DEVICES = 64 };
size_t find_devices(Device devices[MAX_DEVICES]); // of all platforms, which are vendors' drivers
Device *device_open(const char *selector);        // as --device; NULL for the default
void device_close(Device *device);

// `wanted`, halved until the device allows a work-group of that many items.
size_t device_group(const Device *device, size_t wanted);
void device_require(const Device *device, size_t bytes); // exits if no buffer can be so large
// Compiles `source` and prints the compiler's messages. Exits if they are errors.
cl_program device_build(const Device *device, const char *name, const char *source,
                        const char *options);
void check_build(const Device *device, const char *name, cl_int status, const char *log);

#endif
