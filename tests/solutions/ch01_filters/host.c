// The solution of lab 1. lab.cl explains the kernels and their tiles.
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
    bool on_gpu = !device->is_cpu && device->max_group >= 256;
    cl_kernel kernel = new_kernel(device, on_gpu ? "convolve_gpu" : "convolve_cpu");
    float columns[SIDE][SIDE];
    for (int j = 0; j < SIDE; j++)
        for (int i = 0; i < SIDE; i++)
            columns[i][j] = (float)weights[j * SIDE + i] / 256;
    size_t bytes = image_count(in), table_bytes = sizeof *weights * SIDE * SIDE;
    cl_mem image = new_buffer(device, bytes), table = new_buffer(device, table_bytes),
           result = new_buffer(device, bytes);
    CHECK(clEnqueueWriteBuffer(device->queue, image, CL_TRUE, 0, bytes, in->pixels, 0, NULL, NULL));
    CHECK(clEnqueueWriteBuffer(device->queue, table, CL_TRUE, 0, table_bytes, columns, 0, NULL,
                               NULL));

    SET(kernel, 0, image);
    SET(kernel, 1, table);
    SET(kernel, 2, result);
    SET(kernel, 3, in->width);
    SET(kernel, 4, in->height);
    size_t group[2] = {on_gpu ? 64 : 1, on_gpu ? 4 : 1};
    size_t range[2] = {divide_up(in->width, 64) * group[0], divide_up(in->height, 64) * group[1]};
    CHECK(clEnqueueNDRangeKernel(device->queue, kernel, 2, NULL, range, group, 0, NULL, NULL));

    CHECK(
        clEnqueueReadBuffer(device->queue, result, CL_TRUE, 0, bytes, out->pixels, 0, NULL, NULL));
    CHECK(clReleaseMemObject(image));
    CHECK(clReleaseMemObject(table));
    CHECK(clReleaseMemObject(result));
    CHECK(clReleaseKernel(kernel));
}
