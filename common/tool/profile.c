// A launch returns before its kernel has run, so the host's clock cannot time one kernel among
// several. But a launch can hand back an event, in which the device notes when the kernel started
// and when it ended.
#include "profile.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    char name[256];
    unsigned long launches;
    cl_ulong nanoseconds;
} Total;

static bool is_on, is_paused;
static Total totals[64];
static size_t total_count;

// The launches whose times have not been read yet.
static cl_event events[1024];
static Total *owners[COUNT(events)];
static size_t pending;

// 1. Only a queue that was made with CL_QUEUE_PROFILING_ENABLE keeps the times, as ours is.
void profile_start(void) {
    is_on = true;
}

static Total *total_of(cl_kernel kernel) {
    char name[sizeof totals->name];
    CHECK(clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL));
    for (size_t i = 0; i < total_count; i++)
        if (strcmp(totals[i].name, name) == 0)
            return &totals[i];
    if (total_count == COUNT(totals))
        fail("--profile can tell at most %zu kernels apart", COUNT(totals));
    memcpy(totals[total_count].name, name, sizeof name);
    return &totals[total_count++];
}

static void read_events(void);

// 2. Each launch gets a place for its event. The host does not wait here, so the kernels still
// follow each other as closely as they do without --profile.
cl_event *profile_event(cl_kernel kernel) {
    if (!is_on || is_paused)
        return NULL;
    if (pending == COUNT(events))
        read_events();
    owners[pending] = total_of(kernel);
    return &events[pending++];
}

// 3. Once a kernel has ended, its event has both times, in nanoseconds.
static void read_events(void) {
    for (size_t i = 0; i < pending; i++) {
        cl_event event = events[i];
        cl_ulong start, end;
        CHECK(clWaitForEvents(1, &event));
        CHECK(
            clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
        CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
        CHECK(clReleaseEvent(event));
        owners[i]->launches++;
        owners[i]->nanoseconds += end - start;
    }
    pending = 0;
}

void profile_pause(bool paused) {
    is_paused = paused;
}

void profile_print(void) {
    read_events();
    for (size_t i = 0; i < total_count; i++)
        fprintf(stderr, "kernel %s %lu %.4f\n", totals[i].name, totals[i].launches,
                (double)totals[i].nanoseconds / 1e6);
}
