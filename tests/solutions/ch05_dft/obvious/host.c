// The first stage of the statement: a launch for each stage, with one work-item for each butterfly.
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
    cl_kernel kernel = new_kernel(device, "stage");
    cl_uint butterflies = (cl_uint)(rows * length / 2);
    size_t bytes = rows * length * sizeof *in, group = 256, range = round_up(butterflies, group);
    cl_mem data = new_buffer(device, bytes);
    CHECK(clEnqueueWriteBuffer(device->queue, data, CL_TRUE, 0, bytes, in, 0, NULL, NULL));

    for (cl_uint span = 1; span < length; span *= 2) {
        SET(kernel, 0, data);
        SET(kernel, 1, butterflies);
        SET(kernel, 2, span);
        CHECK(
            clEnqueueNDRangeKernel(device->queue, kernel, 1, NULL, &range, &group, 0, NULL, NULL));
    }

    CHECK(clEnqueueReadBuffer(device->queue, data, CL_TRUE, 0, bytes, out, 0, NULL, NULL));
    CHECK(clReleaseMemObject(data));
    CHECK(clReleaseKernel(kernel));
}
