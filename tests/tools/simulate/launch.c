// Given no size of work-group, Oclgrind launches single work-items, which no GPU's driver would.
// The plugin is also preloaded, so that this comes first and chooses up to 256.
#include "driver.h"
#include "opencl.h"

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event) {
    size_t chosen[3] = {0}, room = 256;
    if (!local_work_size && global_work_size && work_dim <= 3) {
        DRIVER(clGetKernelWorkGroupInfo)
        (kernel, NULL, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof chosen, chosen, NULL);
        for (cl_uint d = 0; d < work_dim && !chosen[d]; room /= chosen[d++])
            for (chosen[d] = room; global_work_size[d] % chosen[d];)
                chosen[d]--;
        local_work_size = chosen;
    }
    return DRIVER(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset,
                                          global_work_size, local_work_size,
                                          num_events_in_wait_list, event_wait_list, event);
}
