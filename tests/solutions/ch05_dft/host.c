// The solution of lab 5. lab.cl explains the kernels and their blocks.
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

void walsh_hadamard(Device *device, const int32_t *in, size_t rows, size_t length, int32_t *out) {
    bool on_gpu = !device->is_cpu && device->max_group >= 256;
    cl_kernel kernel = new_kernel(device, on_gpu ? "transform_gpu" : "transform_cpu");
    cl_uint row_length = (cl_uint)length;
    size_t bytes = rows * length * sizeof *in, blocks = divide_up(rows * length, 4096);
    size_t group = on_gpu ? 256 : 1, range = blocks * group;
    cl_mem data = new_buffer(device, blocks * 4096 * sizeof *in);
    CHECK(clEnqueueWriteBuffer(device->queue, data, CL_TRUE, 0, bytes, in, 0, NULL, NULL));

    SET(kernel, 0, data);
    SET(kernel, 1, row_length);
    CHECK(clEnqueueNDRangeKernel(device->queue, kernel, 1, NULL, &range, &group, 0, NULL, NULL));

    CHECK(clEnqueueReadBuffer(device->queue, data, CL_TRUE, 0, bytes, out, 0, NULL, NULL));
    CHECK(clReleaseMemObject(data));
    CHECK(clReleaseKernel(kernel));
}
