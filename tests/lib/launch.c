#include "launch.h"

#include "attempt.h"
#include "driver.h"
#include "guard.h"
#include "harness.h"

size_t most_local;

#define ASK(what, answer)                                                                          \
    CHECK(clGetKernelWorkGroupInfo(kernel, device->id, what, sizeof(answer), &(answer), NULL))

static void check_group(cl_kernel kernel, const char *name, cl_uint dimensions, const size_t *range,
                        const size_t *group) {
    size_t demanded[3], given[3] = {1, 1, 1};
    ASK(CL_KERNEL_COMPILE_WORK_GROUP_SIZE, demanded);
    for (cl_uint d = 0; group && range && d < MIN(dimensions, 3); d++) {
        given[d] = group[d];
        if (group[d] && range[d] % group[d])
            report_fault(
                GROUP_SIZE,
                "'%s' is launched with %zu work-items in dimension %u, which is no multiple of "
                "its work-group's %zu; round the range up",
                name, range[d], d, group[d]);
    }
    if (given[0] * given[1] * given[2] > device->max_group)
        report_fault(
            GROUP_SIZE,
            "'%s' is launched with work-groups of %zu work-items, but device->max_group is %zu",
            name, given[0] * given[1] * given[2], device->max_group);
    if (group && demanded[0] &&
        (demanded[0] != given[0] || demanded[1] != given[1] || demanded[2] != given[2]))
        report_fault(
            GROUP_SIZE,
            "'%s' demands work-groups of %zu x %zu x %zu with reqd_work_group_size, but the host "
            "launches %zu x %zu x %zu",
            name, demanded[0], demanded[1], demanded[2], given[0], given[1], given[2]);
    if (test_state->running.verdict == GROUP_SIZE)
        give_up();
}

static void check_local_memory(cl_kernel kernel, const char *name) {
    cl_ulong bytes;
    ASK(CL_KERNEL_LOCAL_MEM_SIZE, bytes);
    most_local = MAX(most_local, bytes);
    if (bytes > device->max_local + (device->is_nvidia ? 16 : 0)) { // whose driver adds a few
        report_fault(LOCAL_MEMORY,
                     "'%s' needs %zu bytes of local memory, but device->max_local is %zu", name,
                     (size_t)bytes, device->max_local);
        give_up();
    }
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event) {
    static __typeof__(clEnqueueNDRangeKernel) *enqueue; // a benchmark must not pay for the search
    if (!enqueue)
        enqueue = DRIVER(clEnqueueNDRangeKernel);
    char name[256];
    bool watched =
        (guard_buffers || (test_state && is_simulated())) &&
        clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL) == CL_SUCCESS;
    uint64_t inputs = 0;
    if (watched) {
        check_group(kernel, name, work_dim, global_work_size, local_work_size);
        check_local_memory(kernel, name);
        inputs = guard_inputs(command_queue);
    }
    cl_int status = enqueue(command_queue, kernel, work_dim, global_work_offset, global_work_size,
                            local_work_size, num_events_in_wait_list, event_wait_list, event);
    if (watched && guard_inputs(command_queue) != inputs)
        report_fault(WROTE_INPUT,
                     "'%s' changed a buffer that kernels may only read (CL_MEM_READ_ONLY)", name);
    return status;
}
