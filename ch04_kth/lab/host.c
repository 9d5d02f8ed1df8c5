// Your host. README.md states the task, and `make check LAB=lab` in the chapter's folder tests it.
#include "lab.h"

size_t keep_range(Device *device, const int32_t *values, size_t count, int32_t low, int32_t high,
                  int32_t *kept) {
    cl_int status;
    cl_program program = lab_build(device, "lab.cl", "");
    cl_kernel kernel = clCreateKernel(program, "flag", &status);
    CHECK_STATUS(clCreateKernel, status);

    // TODO: upload the values, and launch kernels that flag, scan and scatter. Download how many
    // were kept, and then those. OpenCL refuses to read 0 bytes.
    (void)values, (void)count, (void)low, (void)high, (void)kept;

    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseProgram(program));
    return 0;
}
