// Your host. README.md states the task, and `make check LAB=lab` in the chapter's folder tests it.
#include "lab.h"

void moments(Device *device, const Image *in, uint32_t threshold, uint64_t sums[SUMS]) {
    cl_int status;
    cl_program program = lab_build(device, "lab.cl", "");
    cl_kernel kernel = clCreateKernel(program, "sum", &status);
    CHECK_STATUS(clCreateKernel, status);

    // TODO: upload the image, launch, download the partial sums, and add them up.
    (void)in, (void)threshold, (void)sums;

    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseProgram(program));
}
