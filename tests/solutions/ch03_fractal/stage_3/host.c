#include "calls.h"

#include <stdlib.h>

void moments(Device *device, const Image *in, uint32_t threshold, uint64_t sums[SUMS]) {
    cl_kernel kernel = new_kernel(device, "sum");
    // On the device a row starts at a multiple of 16 bytes, so that its vector loads are aligned.
    size_t pitch = round_up(in->width, 16), origin[3] = {0}, region[3] = {in->width, in->height, 1};
    cl_mem image = new_buffer(device, pitch * in->height, NULL, 0);
    CHECK(clEnqueueWriteBufferRect(device->queue, image, CL_TRUE, origin, origin, region, pitch, 0,
                                   in->width, 0, in->pixels, 0, NULL, NULL));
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
