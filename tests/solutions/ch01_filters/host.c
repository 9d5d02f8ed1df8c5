// The solution of lab 1. lab.cl explains the kernels and their tiles.
#include "calls.h"

void convolve(Device *device, const Image *in, const int32_t weights[SIDE * SIDE], Image *out) {
    bool on_gpu = !device->is_cpu && device->max_group >= 256;
    cl_kernel kernel = new_kernel(device, on_gpu ? "convolve_gpu" : "convolve_cpu");
    float columns[SIDE][SIDE];
    for (int j = 0; j < SIDE; j++)
        for (int i = 0; i < SIDE; i++)
            columns[i][j] = (float)weights[j * SIDE + i] / 256;
    size_t bytes = image_count(in), table_bytes = sizeof *weights * SIDE * SIDE;
    cl_mem image = new_buffer(device, bytes, in->pixels, bytes);
    cl_mem table = new_buffer(device, table_bytes, columns, table_bytes);
    cl_mem result = new_buffer(device, bytes, NULL, 0);
    launch(device, kernel, XY(divide_up(in->width, 64), divide_up(in->height, 64)),
           on_gpu ? XY(64, 4) : XY(1, 1),
           ARGS(ARG(image), ARG(table), ARG(result), ARG(in->width), ARG(in->height)));
    download(device, result, 0, bytes, out->pixels);
    release((cl_mem[]){image, table, result, NULL}, (cl_kernel[]){kernel, NULL});
}
