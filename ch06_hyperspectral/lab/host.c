// Your host. README.md states the task, and `make check LAB=lab` in the chapter's folder tests it.
#include "lab.h"

void classify(Device *device, const float *cube, size_t pixels, const float *library,
              size_t spectra, size_t bands, uint32_t *best) {
    cl_int status;
    cl_program program = lab_build(device, "lab.cl", "");
    cl_kernel kernel = clCreateKernel(program, "classify", &status);
    CHECK_STATUS(clCreateKernel, status);

    // TODO: upload the cube and the library, launch, and download the indices.
    (void)cube, (void)pixels, (void)library, (void)spectra, (void)bands, (void)best;

    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseProgram(program));
}
