// The solution of lab 3. lab.cl explains the kernels and their blocks.
#include "lab.h"

#include <stdlib.h>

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

void moments(Device *device, const Image *in, uint32_t threshold, uint64_t sums[SUMS]) {
    bool on_gpu = !device->is_cpu && device->max_group >= 256;
    cl_kernel kernel = new_kernel(device, on_gpu ? "sum_gpu" : "sum_cpu");
    size_t pitch = round_up(in->width, 16), blocks = pitch / 16 * divide_up(in->height, 32);
    size_t group = on_gpu ? 256 : 1, groups = MIN(device->units * 4, divide_up(blocks, group));
    size_t range = groups * group, bytes = sizeof *sums * SUMS * groups;
    cl_mem image = new_buffer(device, pitch * in->height), partial = new_buffer(device, bytes);

    // On the device a row starts at a multiple of 16 bytes, so that its vector loads are aligned.
    size_t origin[3] = {0}, region[3] = {in->width, in->height, 1};
    CHECK(clEnqueueWriteBufferRect(device->queue, image, CL_TRUE, origin, origin, region, pitch, 0,
                                   in->width, 0, in->pixels, 0, NULL, NULL));

    SET(kernel, 0, image);
    SET(kernel, 1, in->width);
    SET(kernel, 2, in->height);
    SET(kernel, 3, threshold);
    SET(kernel, 4, partial);
    CHECK(clEnqueueNDRangeKernel(device->queue, kernel, 1, NULL, &range, &group, 0, NULL, NULL));

    uint64_t *parts = allocate(bytes, 1);
    CHECK(clEnqueueReadBuffer(device->queue, partial, CL_TRUE, 0, bytes, parts, 0, NULL, NULL));
    for (size_t k = 0; k < SUMS; k++) {
        sums[k] = 0;
        for (size_t i = 0; i < groups; i++)
            sums[k] += parts[i * SUMS + k];
    }
    free(parts);
    CHECK(clReleaseMemObject(image));
    CHECK(clReleaseMemObject(partial));
    CHECK(clReleaseKernel(kernel));
}
