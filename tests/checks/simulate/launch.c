// launch FILE.cl KERNEL RANGE GROUP N: launches kernel(a, b, n) once. A GROUP of 0 is left to the
// driver.
#include "device.h"
#include "raw.h"

int main(int argc, char **argv) {
    if (argc != 6)
        fail("usage: launch FILE.cl KERNEL RANGE GROUP N");
    size_t range = strtoul(argv[3], NULL, 10), group = strtoul(argv[4], NULL, 10), bytes = 1 << 20;
    cl_uint n = strtoul(argv[5], NULL, 10);
    Device *device = device_open(NULL);
    char *source = read_all(argv[1], bytes, &(size_t){0});
    cl_program program = device_build(device, argv[1], source, "");
    cl_int status;
    cl_kernel kernel = clCreateKernel(program, argv[2], &status);
    CHECK_STATUS(clCreateKernel, status);
    for (cl_uint i = 0; i < 2; i++) {
        cl_mem buffer = clCreateBuffer(device->context, CL_MEM_READ_WRITE, bytes, NULL, &status);
        CHECK_STATUS(clCreateBuffer, status);
        CHECK(
            clEnqueueFillBuffer(device->queue, buffer, &(cl_uint){0}, 4, 0, bytes, 0, NULL, NULL));
        CHECK(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffer));
    }
    CHECK(clSetKernelArg(kernel, 2, sizeof n, &n));
    CHECK(clEnqueueNDRangeKernel(device->queue, kernel, 1, NULL, &range, group ? &group : NULL, 0,
                                 NULL, NULL));
    CHECK(clFinish(device->queue));
    free(source);
    return 0;
}
