#include "calls.h"

void convolve(Device *device, const Image *in, const int32_t weights[SIDE * SIDE], Image *out) {
    cl_kernel kernel = new_kernel(device, "convolve");
    float floats[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        floats[i] = (float)weights[i];
    size_t bytes = image_count(in), table_bytes = sizeof *weights * SIDE * SIDE;
    cl_mem image = new_buffer(device, bytes, in->pixels, bytes);
    cl_mem table = new_buffer(device, table_bytes, floats, table_bytes);
    cl_mem result = new_buffer(device, bytes, NULL, 0);
    launch(device, kernel, XY(divide_up(in->width, 256), divide_up(in->height, 8)), XY(32, 8),
           ARGS(ARG(image), ARG(table), ARG(result), ARG(in->width), ARG(in->height)));
    download(device, result, 0, bytes, out->pixels);
    release((cl_mem[]){image, table, result, NULL}, (cl_kernel[]){kernel, NULL});
}
