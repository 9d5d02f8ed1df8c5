// Hands an image to the variant's host: whole, or in strips if the device's buffers are too small.
// The cumulative counts of an image are the sums of those of its strips.
#include "ladder.h"
#include "program.h"
#include "steps.h"

#include <stdlib.h>
#include <string.h>

// A strip keeps the image's alignment, which the kernels' vector loads need.
static size_t strip_length(const Device *device, const Image *in) {
    size_t fitting = MIN(device->max_buffer, device->memory / 3) / pixel_size(in);
    return image_count(in) <= fitting ? image_count(in) : MAX(fitting / 128, 1) * 128;
}

// The pixels from `first` on, as an image of one row.
static Image strip_of(const Image *image, size_t first, size_t length) {
    return (Image){MIN(length, image_count(image) - first), 1, image->maxval,
                   (char *)image->pixels + first * pixel_size(image)};
}

// Returns level_count() entries.
static uint32_t *count_strips(Run *run, const Image *in) {
    size_t levels = level_count(in), length = strip_length(run->device, in);
    uint32_t *all = memset(allocate(levels, sizeof *all), 0, levels * sizeof *all);
    uint32_t *own = allocate(levels, sizeof *own);
    for (size_t first = 0; first < image_count(in); first += length) {
        Image strip = strip_of(in, first, length);
        (run->step->plan ? count_by_plan : count_original)(run, &strip, own);
        for (size_t level = 0; level < levels; level++)
            all[level] += own[level];
    }
    free(own);
    return all;
}

void count_levels(Run *run, const Image *in, uint32_t *cumulative) {
    if (!run->step) {
        while (run_again(run))
            count_reference(in, cumulative);
        return;
    }
    uint32_t *all = count_strips(run, in);
    memcpy(cumulative, all, (in->maxval + 1) * sizeof *all);
    free(all);
}

void equalize(Run *run, const Image *in, Formula formula, Image *out) {
    if (!run->step) {
        while (run_again(run))
            equalize_reference(in, formula, out);
        return;
    }
    size_t length = strip_length(run->device, in);
    uint32_t *all = length < image_count(in) ? count_strips(run, in) : NULL;
    for (size_t first = 0; first < image_count(in); first += length) {
        Image strip = strip_of(in, first, length), result = strip_of(out, first, length);
        (run->step->plan ? equalize_by_plan : equalize_original)(run, &strip, formula, all,
                                                                 &result);
    }
    free(all);
}
