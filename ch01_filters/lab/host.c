// Your host. README.md states the task, and `make check LAB=lab` in the chapter's folder tests it.
#include "lab.h"

void convolve(Device *device, const Image *in, const int32_t weights[SIDE * SIDE], Image *out) {
    cl_int status;
    cl_program program = lab_build(device, "lab.cl", "");
    cl_kernel kernel = clCreateKernel(program, "convolve", &status);
    CHECK_STATUS(clCreateKernel, status);

    // TODO. gauss() in ../host.c makes the same calls, with device->context and device->queue.
    //   1. clCreateBuffer: one for the image, one for the weights and one for the result.
    //   2. clEnqueueWriteBuffer: upload the image and the weights.
    //   3. clSetKernelArg: once for each of the kernel's arguments.
    //   4. clEnqueueNDRangeKernel: round the range up to whole work-groups.
    //   5. clEnqueueReadBuffer: download the result into out->pixels.
    //   6. clReleaseMemObject: once for each buffer.
    (void)in, (void)weights, (void)out;

    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseProgram(program));
}
