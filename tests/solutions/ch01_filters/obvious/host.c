// The first stage of the statement: one work-item for each pixel.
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

void convolve(Device *device, const Image *in, const int32_t weights[SIDE * SIDE], Image *out) {
    cl_kernel kernel = new_kernel(device, "convolve");
    size_t bytes = image_count(in), table_bytes = sizeof *weights * SIDE * SIDE;
    cl_mem image = new_buffer(device, bytes), table = new_buffer(device, table_bytes),
           result = new_buffer(device, bytes);
    CHECK(clEnqueueWriteBuffer(device->queue, image, CL_TRUE, 0, bytes, in->pixels, 0, NULL, NULL));
    CHECK(clEnqueueWriteBuffer(device->queue, table, CL_TRUE, 0, table_bytes, weights, 0, NULL,
                               NULL));

    SET(kernel, 0, image);
    SET(kernel, 1, table);
    SET(kernel, 2, result);
    SET(kernel, 3, in->width);
    SET(kernel, 4, in->height);
    size_t group[2] = {16, 16}, range[2] = {round_up(in->width, 16), round_up(in->height, 16)};
    CHECK(clEnqueueNDRangeKernel(device->queue, kernel, 2, NULL, range, group, 0, NULL, NULL));

    CHECK(
        clEnqueueReadBuffer(device->queue, result, CL_TRUE, 0, bytes, out->pixels, 0, NULL, NULL));
    CHECK(clReleaseMemObject(image));
    CHECK(clReleaseMemObject(table));
    CHECK(clReleaseMemObject(result));
    CHECK(clReleaseKernel(kernel));
}
