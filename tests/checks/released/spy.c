// Preloaded into a program, this shows what its kernels are given.
//
//   SPY_LAUNCHES  a file that gets each launch's range and work-group, and its kernel's macros
//   SPY_SOURCE    a file that gets the first kernel text, after which the program ends
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "driver.h"

#include <string.h>
#include <unistd.h>

static FILE *open_log(const char *variable) {
    const char *path = getenv(variable);
    return path ? fopen(path, "a") : NULL;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret) {
    FILE *log = open_log("SPY_SOURCE");
    if (log) {
        fputs(strings[0], log);
        _exit(fclose(log) != 0);
    }
    return DRIVER(clCreateProgramWithSource)(context, count, strings, lengths, errcode_ret);
}

static void put_macros(FILE *log, cl_command_queue queue, cl_kernel kernel, const char *name) {
    cl_program program;
    cl_device_id device;
    char options[4096];
    if (clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &program, NULL) ||
        clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL) ||
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, sizeof options, options,
                              NULL))
        abort();
    for (const char *word = strtok(options, " "); word; word = strtok(NULL, " "))
        if (strncmp(word, "-D", 2) == 0)
            fprintf(log, "%s macro %s\n", name, word + 2);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event) {
    FILE *log = open_log("SPY_LAUNCHES");
    if (log) {
        char name[256];
        if (clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL))
            abort();
        fprintf(log, "%s range", name);
        for (cl_uint d = 0; d < 3; d++) // a kernel sees a missing dimension as one of size 1
            fprintf(log, " %zu/%zu", d < work_dim ? global_work_size[d] : 1,
                    d < work_dim ? local_work_size[d] : 1);
        fputc('\n', log);
        put_macros(log, command_queue, kernel, name);
        fclose(log);
    }
    return DRIVER(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset,
                                          global_work_size, local_work_size,
                                          num_events_in_wait_list, event_wait_list, event);
}
