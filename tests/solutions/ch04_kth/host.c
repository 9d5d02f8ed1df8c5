// The solution of lab 4. lab.cl explains the kernels and their tiles.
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
    bool on_gpu = !device->is_cpu && device->max_group >= 256;
    cl_kernel tally = new_kernel(device, on_gpu ? "tally_gpu" : "tally_cpu");
    cl_kernel scan = new_kernel(device, on_gpu ? "scan_gpu" : "scan_cpu");
    cl_kernel scatter = new_kernel(device, on_gpu ? "scatter_gpu" : "scatter_cpu");
    cl_uint length = (cl_uint)count, tiles = (cl_uint)divide_up(count, 4096), total;
    size_t group = on_gpu ? 256 : 1, range = tiles * group;
    cl_mem in = new_buffer(device, sizeof *values * 4096 * tiles),
           out = new_buffer(device, count * sizeof *kept);
    cl_mem starts = new_buffer(device, sizeof total * round_up(tiles + 1, 4096));
    CHECK(clEnqueueWriteBuffer(device->queue, in, CL_TRUE, 0, count * sizeof *values, values, 0,
                               NULL, NULL));

    SET(tally, 0, in);
    SET(tally, 1, length);
    SET(tally, 2, low);
    SET(tally, 3, high);
    SET(tally, 4, starts);
    SET(scan, 0, starts);
    SET(scan, 1, tiles);
    SET(scatter, 0, in);
    SET(scatter, 1, length);
    SET(scatter, 2, low);
    SET(scatter, 3, high);
    SET(scatter, 4, starts);
    SET(scatter, 5, out);
    CHECK(clEnqueueNDRangeKernel(device->queue, tally, 1, NULL, &range, &group, 0, NULL, NULL));
    CHECK(clEnqueueNDRangeKernel(device->queue, scan, 1, NULL, &group, &group, 0, NULL, NULL));
    CHECK(clEnqueueNDRangeKernel(device->queue, scatter, 1, NULL, &range, &group, 0, NULL, NULL));

    CHECK(clEnqueueReadBuffer(device->queue, starts, CL_TRUE, tiles * sizeof total, sizeof total,
                              &total, 0, NULL, NULL));
    if (total > 0)
        CHECK(clEnqueueReadBuffer(device->queue, out, CL_TRUE, 0, total * sizeof *kept, kept, 0,
                                  NULL, NULL));
    CHECK(clReleaseMemObject(in));
    CHECK(clReleaseMemObject(out));
    CHECK(clReleaseMemObject(starts));
    CHECK(clReleaseKernel(tally));
    CHECK(clReleaseKernel(scan));
    CHECK(clReleaseKernel(scatter));
    return total;
}
