// A row costs some 60 bytes of mask and survey, however few pixels it has. So the steps with a
// packed mask measure a tall and narrow image transposed: as a few long rows. Boxes, discs and
// clusters do not change by that. Only the centre and the seeds, which follow the raster order,
// need care.
#include "job.h"

#include <stdlib.h>

// From 160 pixels on, a row's 60 bytes and its mask are half its size. 65,536 rows cost only 4 MiB.
bool is_narrow(const Image *image) {
    return image->width < 160 && image->height > 65536;
}

// The transposed figure has its sides and its centre, but no pixels.
void transpose(Job *job) {
    const Figure *figure = job->narrow = job->figure;
    job->transposed = *figure;
    job->transposed.image =
        (Image){figure->image.height, figure->image.width, figure->image.maxval};
    job->transposed.centre[0] = figure->centre[1];
    job->transposed.centre[1] = figure->centre[0];
    job->figure = &job->transposed;
}

static bool is_foreground(const Figure *figure, size_t pixel) {
    return (image_get(&figure->image, pixel) >= figure->threshold) != figure->dark;
}

// The host packs the mask itself, as in kernels/include/bits.h.
void upload_transposed_mask(const Job *job) {
    const Figure *figure = job->narrow;
    size_t width = figure->image.width, height = figure->image.height;
    size_t words = divide_up(height, 32);
    uint32_t *mask = allocate(width * words, sizeof *mask);
    for (size_t word = 0; word < words; word++) {
        for (size_t x = 0; x < width; x++) {
            uint32_t bits = 0;
            for (size_t y = 32 * word; y < MIN(32 * word + 32, height); y++)
                bits |= (uint32_t)is_foreground(figure, y * width + x) << y % 32;
            mask[x * words + word] = bits;
        }
    }
    write_buffer(job, job->mask.cells, width * words * sizeof *mask, mask);
    free(mask);
}

// Walks pixel by pixel to the foreground pixel of that number in the image's own raster order, and
// returns its x and y in the transposed mask.
cl_uint2 transposed_seed(const Job *job, Walk *walk, uint64_t number) {
    uint64_t at = walk->at, passed = walk->passed, width = job->narrow->image.width;
    while (passed <= number)
        passed += is_foreground(job->narrow, at++);
    *walk = (Walk){at, passed};
    return (cl_uint2){{(at - 1) / width, (at - 1) % width}};
}
