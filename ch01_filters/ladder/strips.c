// Hands an image to the variant's host: whole, or in strips if the device's buffers are too small.
#include "ladder.h"
#include "program.h"
#include "steps.h"
#include "stream.h"

#include <stdlib.h>
#include <string.h>

static void on_device(Run *run, Filter filter, uint32_t bit, const Image *in, Image *out) {
    if (run->step->plan)
        filter_by_plan(run, in, filter == BITPLANE ? &bit : NULL, out);
    else if (filter == GAUSS)
        gauss_original(run, in, out);
    else if (filter == SOBEL)
        sobel_original(run, in, out);
    else
        bitplane_original(run, in, bit, out);
}

// The most rows that fit. The sums between two kernels have twice a pixel's bytes.
static size_t strip_rows(const Run *run, Filter filter, const Image *in) {
    const Plan *plan = run->step->plan;
    bool has_sums = plan ? plan->kernels[1] != NULL : filter == SOBEL;
    size_t widest = (plan ? row_pitch(plan, in) : in->width) * pixel_size(in) * (has_sums ? 2 : 1);
    size_t room = MIN(run->device->max_buffer, run->device->memory / 3); // for each of the buffers
    return MAX(room / widest, 3);
}

static Image rows_of(const Image *image, size_t top, size_t rows) {
    char *first = (char *)image->pixels + top * image->width * pixel_size(image);
    return (Image){image->width, MIN(rows, image->height - top), image->maxval, first};
}

// A host takes a strip's first and last row for the image's border, so those two come out wrong.
// Strips therefore overlap by two rows, and each keeps the first row of the result as it found it.
static void in_strips(Run *run, Filter filter, uint32_t bit, const Image *in, Image *out) {
    size_t rows = strip_rows(run, filter, in), row_bytes = in->width * pixel_size(in);
    for (size_t top = 0; top == 0 || top + 2 < in->height; top += rows - 2) {
        Image strip = rows_of(in, top, rows), result = rows_of(out, top, rows);
        void *finished = top > 0 ? memcpy(allocate(row_bytes, 1), result.pixels, row_bytes) : NULL;
        on_device(run, filter, bit, &strip, &result);
        if (finished)
            memcpy(result.pixels, finished, row_bytes);
        free(finished);
    }
}

typedef struct {
    const Image *in;
    Image *out;
} Arrays;

static void copy_in(void *context, Image rows, uint32_t top) {
    memcpy(rows.pixels, rows_of(((Arrays *)context)->in, top, 1).pixels,
           image_count(&rows) * pixel_size(&rows));
}

static int copy_out(void *context, Image rows, uint32_t top) {
    memcpy(rows_of(((Arrays *)context)->out, top, 1).pixels, rows.pixels,
           image_count(&rows) * pixel_size(&rows));
    return 0;
}

void apply_filter(Run *run, Filter filter, uint32_t bit, const Image *in, Image *out) {
    if (run->step && run->step->plan && run->step->plan->streams) {
        Stream stream = {*in, copy_in, copy_out, &(Arrays){in, out}, .is_memory = true};
        filter_stream(run, filter == BITPLANE ? &bit : NULL, &stream);
        return;
    }
    if (run->step) {
        in_strips(run, filter, bit, in, out);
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
