// The solution of lab 6. lab.cl explains the kernels and their tiles.
#include "calls.h"

void classify(Device *device, const float *cube, size_t pixels, const float *library,
              size_t spectra, size_t bands, uint32_t *best) {
    bool on_gpu = !device->is_cpu && device->max_group >= 256;
    cl_kernel normalize = new_kernel(device, "normalize_library");
    cl_kernel search = new_kernel(device, on_gpu ? "search_gpu" : "search_cpu");
    cl_uint sizes[3] = {(cl_uint)pixels, (cl_uint)spectra, (cl_uint)bands};
    size_t bytes = bands * sizeof *cube;
    cl_mem image = new_buffer(device, pixels * bytes, cube, pixels * bytes);
    cl_mem known = new_buffer(device, spectra * bytes, library, spectra * bytes);
    cl_mem indices = new_buffer(device, pixels * sizeof *best, NULL, 0);
    cl_uint panel = on_gpu ? 128 : 32;
    size_t columns = round_up(spectra, panel), lanes = on_gpu ? 16 : 1;
    cl_mem units = new_buffer(device, columns * round_up(bands, 8) * sizeof *library, NULL, 0);
    launch(device, normalize, XY(1, columns / lanes), XY(lanes, lanes),
           ARGS(ARG(known), ARG(sizes[1]), ARG(sizes[2]), ARG(panel), ARG(units)));
    launch(device, search, XY(divide_up(pixels, on_gpu ? 128 : 4), 1), XY(on_gpu ? 256 : 1, 1),
           ARGS(ARG(image), ARG(sizes[0]), ARG(units), ARG(sizes[1]), ARG(sizes[2]), ARG(indices)));
    download(device, indices, 0, pixels * sizeof *best, best);
    release((cl_mem[]){image, known, indices, units, NULL}, (cl_kernel[]){normalize, search, NULL});
}
