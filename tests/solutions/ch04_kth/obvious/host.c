// The first stage of the statement: flags, a Hillis-Steele scan with a launch for each step, and a
// scatter.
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

size_t keep_range(Device *device, const int32_t *values, size_t count, int32_t low, int32_t high,
                  int32_t *kept) {
    cl_kernel flag = new_kernel(device, "flag"), scan = new_kernel(device, "scan"),
              scatter = new_kernel(device, "scatter");
    cl_uint length = (cl_uint)count, total;
    size_t bytes = count * sizeof *values, group = 256, range = round_up(count, group);
    cl_mem in = new_buffer(device, bytes), out = new_buffer(device, bytes);
    cl_mem sums = new_buffer(device, bytes), next = new_buffer(device, bytes);
    CHECK(clEnqueueWriteBuffer(device->queue, in, CL_TRUE, 0, bytes, values, 0, NULL, NULL));

    SET(flag, 0, in);
    SET(flag, 1, length);
    SET(flag, 2, low);
    SET(flag, 3, high);
    SET(flag, 4, sums);
    CHECK(clEnqueueNDRangeKernel(device->queue, flag, 1, NULL, &range, &group, 0, NULL, NULL));
    for (cl_uint span = 1; span < length; span *= 2) {
        SET(scan, 0, sums);
        SET(scan, 1, length);
        SET(scan, 2, span);
        SET(scan, 3, next);
        CHECK(clEnqueueNDRangeKernel(device->queue, scan, 1, NULL, &range, &group, 0, NULL, NULL));
        cl_mem old = sums;
        sums = next;
        next = old;
    }
    SET(scatter, 0, in);
    SET(scatter, 1, length);
    SET(scatter, 2, low);
    SET(scatter, 3, high);
    SET(scatter, 4, sums);
    SET(scatter, 5, out);
    CHECK(clEnqueueNDRangeKernel(device->queue, scatter, 1, NULL, &range, &group, 0, NULL, NULL));

    CHECK(clEnqueueReadBuffer(device->queue, sums, CL_TRUE, bytes - sizeof total, sizeof total,
                              &total, 0, NULL, NULL));
    if (total > 0)
        CHECK(clEnqueueReadBuffer(device->queue, out, CL_TRUE, 0, total * sizeof *kept, kept, 0,
                                  NULL, NULL));
    CHECK(clReleaseMemObject(in));
    CHECK(clReleaseMemObject(out));
    CHECK(clReleaseMemObject(sums));
    CHECK(clReleaseMemObject(next));
    CHECK(clReleaseKernel(flag));
    CHECK(clReleaseKernel(scan));
    CHECK(clReleaseKernel(scatter));
    return total;
}
