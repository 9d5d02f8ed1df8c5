// The first stage of the statement: one work-item for each row, whose sums the host adds up.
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
    cl_kernel kernel = new_kernel(device, "sum");
    size_t bytes = sizeof *sums * SUMS * in->height, group = 64,
           range = round_up(in->height, group);
    cl_mem image = new_buffer(device, image_count(in)), partial = new_buffer(device, bytes);
    CHECK(clEnqueueWriteBuffer(device->queue, image, CL_TRUE, 0, image_count(in), in->pixels, 0,
                               NULL, NULL));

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
        for (size_t i = 0; i < in->height; i++)
            sums[k] += parts[i * SUMS + k];
    }
    free(parts);
    CHECK(clReleaseMemObject(image));
    CHECK(clReleaseMemObject(partial));
    CHECK(clReleaseKernel(kernel));
}
