// The solution of lab 3. lab.cl explains the kernels and their blocks.
#include "calls.h"

#include <stdlib.h>

void moments(Device *device, const Image *in, uint32_t threshold, uint64_t sums[SUMS]) {
    bool on_gpu = !device->is_cpu && device->max_group >= 256;
    cl_kernel kernel = new_kernel(device, on_gpu ? "sum_gpu" : "sum_cpu");
    // On the device a row starts at a multiple of 16 bytes, so that its vector loads are aligned.
    size_t pitch = round_up(in->width, 16), origin[3] = {0}, region[3] = {in->width, in->height, 1};
    cl_mem image = new_buffer(device, pitch * in->height, NULL, 0);
    CHECK(clEnqueueWriteBufferRect(device->queue, image, CL_TRUE, origin, origin, region, pitch, 0,
                                   in->width, 0, in->pixels, 0, NULL, NULL));
    size_t blocks = pitch / 16 * divide_up(in->height, 32), group = on_gpu ? 256 : 1;
    size_t groups = MIN(device->units * 4, divide_up(blocks, group));
    size_t bytes = sizeof *sums * SUMS * groups;
    cl_mem partial = new_buffer(device, bytes, NULL, 0);
    launch(device, kernel, XY(groups, 1), XY(group, 1),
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
