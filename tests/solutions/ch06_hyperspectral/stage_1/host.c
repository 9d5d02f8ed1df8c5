#include "calls.h"

void classify(Device *device, const float *cube, size_t pixels, const float *library,
              size_t spectra, size_t bands, uint32_t *best) {
    cl_kernel search = new_kernel(device, "search");
    cl_uint sizes[3] = {(cl_uint)pixels, (cl_uint)spectra, (cl_uint)bands};
    size_t bytes = bands * sizeof *cube;
    cl_mem image = new_buffer(device, pixels * bytes, cube, pixels * bytes);
    cl_mem known = new_buffer(device, spectra * bytes, library, spectra * bytes);
    cl_mem indices = new_buffer(device, pixels * sizeof *best, NULL, 0);
    launch(device, search, XY(divide_up(pixels, 64), 1), XY(64, 1),
           ARGS(ARG(image), ARG(sizes[0]), ARG(known), ARG(sizes[1]), ARG(sizes[2]), ARG(indices)));
    download(device, indices, 0, pixels * sizeof *best, best);
    release((cl_mem[]){image, known, indices, NULL}, (cl_kernel[]){search, NULL});
}
