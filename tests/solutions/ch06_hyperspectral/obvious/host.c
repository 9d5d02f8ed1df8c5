// The first stage of the statement: one work-item for each pixel.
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

void classify(Device *device, const float *cube, size_t pixels, const float *library,
              size_t spectra, size_t bands, uint32_t *best) {
    cl_kernel kernel = new_kernel(device, "classify");
    cl_uint sizes[3] = {(cl_uint)pixels, (cl_uint)spectra, (cl_uint)bands};
    size_t cube_bytes = pixels * bands * sizeof *cube,
           library_bytes = spectra * bands * sizeof *library;
    cl_mem image = new_buffer(device, cube_bytes), known = new_buffer(device, library_bytes);
    cl_mem indices = new_buffer(device, pixels * sizeof *best);
    CHECK(clEnqueueWriteBuffer(device->queue, image, CL_TRUE, 0, cube_bytes, cube, 0, NULL, NULL));
    CHECK(clEnqueueWriteBuffer(device->queue, known, CL_TRUE, 0, library_bytes, library, 0, NULL,
                               NULL));

    SET(kernel, 0, image);
    SET(kernel, 1, sizes[0]);
    SET(kernel, 2, known);
    SET(kernel, 3, sizes[1]);
    SET(kernel, 4, sizes[2]);
    SET(kernel, 5, indices);
    size_t group = 64, range = round_up(pixels, group);
    CHECK(clEnqueueNDRangeKernel(device->queue, kernel, 1, NULL, &range, &group, 0, NULL, NULL));

    CHECK(clEnqueueReadBuffer(device->queue, indices, CL_TRUE, 0, pixels * sizeof *best, best, 0,
                              NULL, NULL));
    CHECK(clReleaseMemObject(image));
    CHECK(clReleaseMemObject(known));
    CHECK(clReleaseMemObject(indices));
    CHECK(clReleaseKernel(kernel));
}
