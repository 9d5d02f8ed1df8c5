// A lab's clock. It runs from the call of the host to its return, and stops for the calls that
// redirect.h names. Before it stops and before it goes on, it waits for the device, so that no
// kernel runs while it stands and no transfer while it runs.
#include "attempt.h"
#include "harness.h"
#include "watch.h"

#include <string.h>

Watch watch;

static enum { IN_HOST, WAITING, PAUSED } state;
static int depth; // one watched call may make another
static double since;
static bool has_launched;
static cl_command_queue queues[16]; // the device's, and those of the host's own launches
static size_t queue_count;

static void finish_queues(void) {
    for (size_t i = 0; i < queue_count; i++)
        CHECK(clFinish(queues[i]));
}

static void change_state(int next) {
    double now = now_ms();
    watch.ms += state != PAUSED ? now - since : 0;
    watch.host_ms += state == IN_HOST ? now - since : 0;
    since = now;
    state = next;
}

static void use_queue(cl_command_queue queue) {
    for (size_t i = 0; i < queue_count; i++)
        if (queues[i] == queue)
            return;
    if (queue_count == COUNT(queues))
        fail("a lab's host may launch kernels on at most %zu queues", COUNT(queues));
    if (clRetainCommandQueue(queue) == CL_SUCCESS)
        queues[queue_count++] = queue;
}

void watch_start(void) {
    use_queue(device->queue);
    finish_queues();
    watch.ms = watch.host_ms = 0;
    has_launched = false;
    state = PAUSED;
    change_state(IN_HOST);
}

void watch_stop(void) {
    watch_pause();
    depth = 0;
    forget_transfers();
    watch.leaks = release_leaks();
    while (queue_count > 0)
        CHECK(clReleaseCommandQueue(queues[--queue_count]));
}

void watch_wait(void) {
    if (depth++ == 0)
        change_state(WAITING);
}

void watch_pause(void) {
    watch_wait();
    if (state == PAUSED)
        return;
    finish_queues();
    change_state(PAUSED);
}

void *resume_object(void *object) {
    if (--depth > 0)
        return object;
    if (state == PAUSED)
        finish_queues();
    change_state(IN_HOST);
    return object;
}

cl_int resume_status(cl_int status) {
    resume_object(NULL);
    return status;
}

void watch_upload(const void *from, size_t bytes) {
    if (watch.marker && from && !has_launched && memmem(from, bytes, watch.marker, MARKER_BYTES))
        report_fault(ON_HOST, "the host uploads the answer before any kernel has run");
}

cl_int watched_launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                      const size_t *offset, const size_t *range, const size_t *group, cl_uint waits,
                      const cl_event *list, cl_event *event) {
    watch_wait();
    use_queue(queue);
    has_launched = true;
    if (watch.skips_kernels)
        return resume_status(clEnqueueMarkerWithWaitList(queue, waits, list, event));
    return resume_status(clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, range, group,
                                                waits, list, event));
}

cl_int watched_task(cl_command_queue queue, cl_kernel kernel, cl_uint waits, const cl_event *list,
                    cl_event *event) {
    size_t one = 1;
    return watched_launch(queue, kernel, 1, NULL, &one, &one, waits, list, event);
}
