// A launch returns before its kernel has run, so the host's clock cannot time one kernel among
// several. But a launch can hand back an event, in which the device notes when the kernel started
// and when it ended.
#include "run.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    char name[256];
    unsigned long launches;
    cl_ulong nanoseconds;
} Total;

bool profile_wanted, profile_paused;
static Total totals[64];
static cl_event events[1024]; // of the launches whose times have not been read yet
static Total *owners[COUNT(events)];
static size_t pending;

static cl_ulong time_of(cl_event event, cl_profiling_info moment) {
    cl_ulong nanoseconds;
    CHECK(clGetEventProfilingInfo(event, moment, sizeof nanoseconds, &nanoseconds, NULL));
    return nanoseconds;
}

static void read_events(void) {
    while (pending > 0) {
        cl_event event = events[--pending];
        CHECK(clWaitForEvents(1, &event));
        owners[pending]->nanoseconds +=
            time_of(event, CL_PROFILING_COMMAND_END) - time_of(event, CL_PROFILING_COMMAND_START);
        CHECK(clReleaseEvent(event));
    }
}

// The host does not wait here, so the kernels follow each other as closely as without --profile.
cl_event *profile_event(cl_kernel kernel) {
    if (!profile_wanted || profile_paused)
        return NULL;
    if (pending == COUNT(events))
        read_events();
    char name[sizeof totals->name];
    CHECK(clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL));
    Total *total = totals;
    while (total->launches && strcmp(total->name, name) != 0)
        if (++total == &totals[COUNT(totals) - 1])
            fail("--profile cannot tell so many kernels apart");
    memcpy(total->name, name, sizeof name);
    total->launches++;
    owners[pending] = total;
    return &events[pending++];
}

void profile_print(void) {
    read_events();
    for (const Total *total = totals; total->launches; total++)
        fprintf(stderr, "kernel %s %lu %.4f\n", total->name, total->launches,
                (double)total->nanoseconds / 1e6);
}

void drop_profiling(Device *device) {
    cl_int status;
    CHECK(clReleaseCommandQueue(device->queue));
    device->queue = clCreateCommandQueue(device->context, device->id, 0, &status);
    CHECK_STATUS(clCreateCommandQueue, status);
}
