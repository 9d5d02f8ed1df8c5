// Hands an image to the variant's host: whole, or in strips if the device's buffers are too small.
#include "advanced.h"

#include <stdlib.h>
#include <string.h>

// A host takes a strip's first and last row for the image's border, so those two come out wrong.
// Strips therefore overlap by two rows, and each keeps the first row of the result as it found it.
static void in_strips(Job job) {
    const Device *device = job.run->device;
    const Image in = job.in, out = job.out;
    size_t room = MIN(device->max_buffer, device->memory / 3); // for each of the buffers
    size_t widest = row_pitch(&job) * pixel_size(&in) * (job.plan->has_partial ? 2 : 1);
    size_t rows = MAX(room / widest, 3), row_bytes = in.width * pixel_size(&in);
    for (size_t top = 0; top == 0 || top + 2 < in.height; top += rows - 2) {
        job.in = rows_of(&in, top, rows);
        job.out = rows_of(&out, top, rows);
        void *finished = top > 0 ? memcpy(allocate(row_bytes, 1), job.out.pixels, row_bytes) : NULL;
        if (row_pitch(&job) == in.width)
            filter_on_device(&job);
        else
            filter_padded(&job);
        if (finished)
            memcpy(job.out.pixels, finished, row_bytes);
        free(finished);
    }
}

void apply_filter(Run *run, Filter filter, uint32_t bit, const Image *in, Image *out) {
    if (run->step) {
        Job job = {run, filter, bit, *in, *out, run->step->plan};
        if (job.plan)
            in_strips(job);
        else
            filter_stream(job, (Files){0});
        return;
    }
    while (run_again(run)) {
        if (filter == GAUSS)
            gauss_reference(in, out);
        else if (filter == SOBEL)
            sobel_reference(in, out);
        else
            bitplane_reference(in, bit, out);
    }
}
