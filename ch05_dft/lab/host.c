// Your host. README.md states the task, and `make check LAB=lab` in the chapter's folder tests it.
#include "lab.h"

void walsh_hadamard(Device *device, const int32_t *in, size_t rows, size_t length, int32_t *out) {
    cl_int status;
    cl_program program = lab_build(device, "lab.cl", "");
    cl_kernel kernel = clCreateKernel(program, "stage", &status);
    CHECK_STATUS(clCreateKernel, status);

    // TODO: upload the rows, launch a kernel for each stage, and download.
    (void)in, (void)rows, (void)length, (void)out;

    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseProgram(program));
}
