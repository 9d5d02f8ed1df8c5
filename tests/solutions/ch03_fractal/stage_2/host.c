#include "calls.h"

#include <stdlib.h>

void moments(Device *device, const Image *in, uint32_t threshold, uint64_t sums[SUMS]) {
    cl_kernel kernel = new_kernel(device, "sum");
    cl_mem image = new_buffer(device, image_count(in), in->pixels, image_count(in));
    size_t bytes = sizeof *sums * SUMS * in->height;
    cl_mem partial = new_buffer(device, bytes, NULL, 0);
    launch(device, kernel, XY(in->height, 1), XY(128, 1),
           ARGS(ARG(image), ARG(in->width), ARG(in->height), ARG(threshold), ARG(partial)));
    uint64_t *parts = allocate(bytes, 1);
    download(device, partial, 0, bytes, parts);
    for (size_t i = 0; i < bytes / sizeof *parts; i++)
        sums[i % SUMS] = parts[i] + (i < SUMS ? 0 : sums[i % SUMS]);
    free(parts);
    release((cl_mem[]){image, partial, NULL}, (cl_kernel[]){kernel, NULL});
}
