#include "calls.h"

void joint_histogram(Device *device, const Image *a, const Image *b, uint32_t counts[BINS * BINS]) {
    cl_kernel kernel = new_kernel(device, "count");
    cl_uint length = (cl_uint)image_count(a), zero = 0;
    size_t bytes = sizeof *counts * BINS * BINS;
    cl_mem first = new_buffer(device, length, a->pixels, length);
    cl_mem second = new_buffer(device, length, b->pixels, length);
    cl_mem bins = new_buffer(device, bytes, NULL, 0);
    CHECK(clEnqueueFillBuffer(device->queue, bins, &zero, sizeof zero, 0, bytes, 0, NULL, NULL));
    launch(device, kernel, XY(divide_up(length, 256), 1), XY(256, 1),
           ARGS(ARG(first), ARG(second), ARG(length), ARG(bins)));
    download(device, bins, 0, bytes, counts);
    release((cl_mem[]){first, second, bins, NULL}, (cl_kernel[]){kernel, NULL});
}
