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
    for (size_t k = 0; k < SUMS; k++) {
        uint64_t sum = 0;
        for (size_t i = k; i < bytes / sizeof *parts; i += SUMS)
            sum += parts[i];
        sums[k] = sum;
    }
    free(parts);
    release((cl_mem[]){image, partial, NULL}, (cl_kernel[]){kernel, NULL});
}
