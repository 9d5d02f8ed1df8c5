// Your host. README.md states the task, and `make check LAB=lab` in the chapter's folder tests it.
#include "lab.h"

void joint_histogram(Device *device, const Image *a, const Image *b, uint32_t counts[BINS * BINS]) {
    cl_int status;
    cl_program program = lab_build(device, "lab.cl", "");
    cl_kernel kernel = clCreateKernel(program, "count", &status);
    CHECK_STATUS(clCreateKernel, status);

    // TODO: upload both images, clear the counts (a new buffer holds rubbish), launch and download.
    (void)a, (void)b, (void)counts;

    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseProgram(program));
}
