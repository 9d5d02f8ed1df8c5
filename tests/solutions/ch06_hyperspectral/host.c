// The solution of lab 6. lab.cl explains the kernels and their tiles.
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
    bool on_gpu = !device->is_cpu && device->max_group >= 256;
    cl_kernel normalize = new_kernel(device, "normalize_library");
    cl_kernel search = new_kernel(device, on_gpu ? "search_gpu" : "search_cpu");
    cl_uint sizes[3] = {(cl_uint)pixels, (cl_uint)spectra, (cl_uint)bands};
    size_t cube_bytes = pixels * bands * sizeof *cube,
           library_bytes = spectra * bands * sizeof *library;
    cl_mem image = new_buffer(device, cube_bytes), known = new_buffer(device, library_bytes);
    cl_mem indices = new_buffer(device, pixels * sizeof *best);
    cl_uint panel = on_gpu ? 128 : 32;
    size_t columns = round_up(spectra, panel), lanes = on_gpu ? 16 : 1;
    cl_mem units = new_buffer(device, columns * round_up(bands, 8) * sizeof *library);
    CHECK(clEnqueueWriteBuffer(device->queue, image, CL_TRUE, 0, cube_bytes, cube, 0, NULL, NULL));
    CHECK(clEnqueueWriteBuffer(device->queue, known, CL_TRUE, 0, library_bytes, library, 0, NULL,
                               NULL));

    SET(normalize, 0, known);
    SET(normalize, 1, sizes[1]);
    SET(normalize, 2, sizes[2]);
    SET(normalize, 3, panel);
    SET(normalize, 4, units);
    SET(search, 0, image);
    SET(search, 1, sizes[0]);
    SET(search, 2, units);
    SET(search, 3, sizes[1]);
    SET(search, 4, sizes[2]);
    SET(search, 5, indices);
    CHECK(clEnqueueNDRangeKernel(device->queue, normalize, 2, NULL, ((size_t[]){lanes, columns}),
                                 ((size_t[]){lanes, lanes}), 0, NULL, NULL));
    size_t group = on_gpu ? 256 : 1, range = divide_up(pixels, on_gpu ? 128 : 4) * group;
    CHECK(clEnqueueNDRangeKernel(device->queue, search, 1, NULL, &range, &group, 0, NULL, NULL));

    CHECK(clEnqueueReadBuffer(device->queue, indices, CL_TRUE, 0, pixels * sizeof *best, best, 0,
                              NULL, NULL));
    CHECK(clReleaseMemObject(image));
    CHECK(clReleaseMemObject(known));
    CHECK(clReleaseMemObject(units));
    CHECK(clReleaseMemObject(indices));
    CHECK(clReleaseKernel(normalize));
    CHECK(clReleaseKernel(search));
}
