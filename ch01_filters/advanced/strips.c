// Hands an image to the variant's host: whole, or in strips if the device's buffers are too small.
#include "advanced.h"

#include <stdlib.h>
#include <string.h>

static void on_device(Job *job) {
    if (row_pitch(job) == job->in.width)
        filter_on_device(job);
    else
        filter_padded(job);
}

static void transpose(Run *run, const Image *from, const Image *to) {
    size_t width = from->width, height = from->height, shorter = MIN(width, height),
           longer = MAX(width, height);
    size_t along = width < height ? width : 1, to_along = width < height ? 1 : height;
    while (run_again(run)) {
        for (size_t line = 0; line < shorter; line++) {
            size_t at = line * (width < height ? 1 : width),
                   to_at = line * (width < height ? height : 1);
            const uint8_t *bytes = from->pixels;
            const uint16_t *shorts = from->pixels;
            uint8_t *to_bytes = to->pixels;
            uint16_t *to_shorts = to->pixels;
            if (pixel_size(from) == 1)
                for (size_t i = 0; i < longer; i++)
                    to_bytes[to_at + i * to_along] = bytes[at + i * along];
            else
                for (size_t i = 0; i < longer; i++)
                    to_shorts[to_at + i * to_along] = shorts[at + i * along];
        }
    }
}

// A row of a few pixels would leave most of a block empty. Each filter treats rows and columns
// alike, so it can take the strip on its side.
static void on_its_side(Job job) {
    const Image in = job.in, out = job.out;
    job.in = image_new(in.height, in.width, in.maxval);
    job.out = image_new(in.height, in.width, in.maxval);
    transpose(job.run, &in, &job.in);
    on_device(&job);
    transpose(job.run, &job.out, &out);
    free(job.in.pixels);
    free(job.out.pixels);
}

// A host takes a strip's first and last row for the image's border, so those two come out wrong.
// Strips therefore overlap by two rows, and each keeps the first row of the result as it found it.
static void in_strips(Job job) {
    const Device *device = job.run->device;
    const Image in = job.in, out = job.out;
    size_t room = MIN(device->max_buffer, device->memory / 3); // for each of the buffers
    size_t widest = row_pitch(&job) * pixel_size(&in) * (job.plan->has_partial ? 2 : 1);
    bool turns = job.run->step->fast_on && !job.run->kernel_path && is_narrow(&in);
    size_t rows = MAX(MIN(room / widest, turns ? (1 << 20) / in.width : SIZE_MAX), 3),
           row_bytes = in.width * pixel_size(&in);
    for (size_t top = 0; top == 0 || top + 2 < in.height; top += rows - 2) {
        job.in = rows_of(&in, top, rows);
        job.out = rows_of(&out, top, rows);
        void *finished = top > 0 ? memcpy(allocate(row_bytes, 1), job.out.pixels, row_bytes) : NULL;
        if (turns)
            on_its_side(job);
        else
            on_device(&job);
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
