// The solution of lab 2. lab.cl explains the kernels.
#include "lab.h"

#define SET(kernel, index, value)                                                                  \
    CHECK(clSetKernelArg(kernel, index, sizeof(__typeof__(value)), &(value)))

static cl_kernel new_kernel(const Device *device, const char *name) {
    cl_int status;
    cl_program program = lab_build(device, "lab.cl", "");
    cl_kernel kernel = clCreateKernel(program, name, &status);
    CHECK_STATUS(clCreateKernel, status);
    CHECK(clReleaseProgram(program));
    return kernel;
}

static cl_mem new_buffer(const Device *device, size_t bytes) {
    cl_int status;
    cl_mem buffer = clCreateBuffer(device->context, CL_MEM_READ_WRITE, bytes, NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return buffer;
}

void joint_histogram(Device *device, const Image *a, const Image *b, uint32_t counts[BINS * BINS]) {
    bool on_gpu = !device->is_cpu && device->max_group >= 256;
    cl_kernel kernel = new_kernel(device, on_gpu ? "count_gpu" : "count_cpu");
    cl_uint length = (cl_uint)image_count(a), zero = 0;
    size_t bytes = sizeof *counts * BINS * BINS;
    cl_mem first = new_buffer(device, length), second = new_buffer(device, length),
           bins = new_buffer(device, bytes);
    CHECK(clEnqueueWriteBuffer(device->queue, first, CL_TRUE, 0, length, a->pixels, 0, NULL, NULL));
    CHECK(
        clEnqueueWriteBuffer(device->queue, second, CL_TRUE, 0, length, b->pixels, 0, NULL, NULL));

    SET(kernel, 0, first);
    SET(kernel, 1, second);
    SET(kernel, 2, length);
    SET(kernel, 3, bins);
    size_t group = on_gpu ? 256 : 1;
    size_t range = group * MIN(device->units * (on_gpu ? 8 : 4), divide_up(length, 4096));
    CHECK(clEnqueueFillBuffer(device->queue, bins, &zero, sizeof zero, 0, bytes, 0, NULL, NULL));
    CHECK(clEnqueueNDRangeKernel(device->queue, kernel, 1, NULL, &range, &group, 0, NULL, NULL));

    CHECK(clEnqueueReadBuffer(device->queue, bins, CL_TRUE, 0, bytes, counts, 0, NULL, NULL));
    CHECK(clReleaseMemObject(first));
    CHECK(clReleaseMemObject(second));
    CHECK(clReleaseMemObject(bins));
    CHECK(clReleaseKernel(kernel));
}
