#include "foreground.h"

enum { LOWER, MIDDLE, UPPER, THRESHOLDS };
enum { BLOCK = 128 }; // a loop of a fixed length, which a compiler turns into vectors

static size_t light_in_block(const Image *image, size_t first, uint32_t threshold) {
    const uint8_t *narrow = (const uint8_t *)image->pixels + first;
    uint8_t light = 0;
    if (pixel_size(image) == 1)
        for (size_t i = 0; i < BLOCK; i++)
            light += narrow[i] >= (uint8_t)threshold;
    else
        for (size_t i = 0; i < BLOCK; i++)
            light += ((const uint16_t *)image->pixels)[first + i] >= (uint16_t)threshold;
    return light;
}

static void count_light(const Image *image, const uint32_t *thresholds, uint64_t *light) {
    size_t at = 0;
    for (; at + BLOCK <= image_count(image); at += BLOCK)
        for (int t = 0; t < THRESHOLDS; t++)
            light[t] += light_in_block(image, at, thresholds[t]);
    for (; at < image_count(image); at++)
        for (int t = 0; t < THRESHOLDS; t++)
            light[t] += image_get(image, at) >= thresholds[t];
}

static double light_share_of_border(const Image *image, uint32_t threshold) {
    size_t light = 0, all = 0;
    for (size_t y = 0; y < image->height; y++) {
        size_t step = y == 0 || y == image->height - 1 ? 1 : MAX(image->width - 1, 1);
        for (size_t x = 0; x < image->width; x += step, all++)
            light += image_get(image, y * image->width + x) >= threshold;
    }
    return (double)light / (double)all;
}

// A figure is the smaller part of its image, and the background holds the border. A dark one must
// be smaller still, since a white fractal on black may well fill half of its image.
static bool is_dark(const char *path, const Figure *figure, uint64_t light) {
    uint64_t all = image_count(&figure->image);
    double border = light_share_of_border(&figure->image, figure->threshold);
    if (2 * light < all && border < 0.75)
        return false;
    if (4 * (all - light) <= all && 1 - border < 0.75)
        return true;
    fail("%s: %.0f%% of its pixels and %.0f%% of its border are light, so either kind may be the "
         "figure; give --foreground light or --foreground dark",
         path, 100.0 * (double)light / (double)all, 100 * border);
}

void settle_foreground(const char *path, Figure *figure, bool has_kind, bool has_threshold) {
    if (has_kind && has_threshold)
        return;
    const Image *image = &figure->image;
    uint32_t middle = figure->threshold, reach = has_threshold ? 0 : (image->maxval + 1) / 16;
    uint64_t light[THRESHOLDS] = {0}, all = image_count(image);
    count_light(image, (uint32_t[]){middle - reach, middle, middle + reach}, light);
    if (!has_kind)
        figure->dark = is_dark(path, figure, light[MIDDLE]);

    // A shadow on the paper lies near the threshold, so its edge moves with it.
    uint64_t count = figure->dark ? all - light[MIDDLE] : light[MIDDLE];
    bool is_flat = true; // if all pixels are the figure, they must not hide another
    for (size_t i = 1; count == all && is_flat && i < all; i++)
        is_flat = image_get(image, i) == image_get(image, 0);
    if (!has_threshold && (2 * (light[LOWER] - light[UPPER]) > count || !is_flat))
        fail("%s: the threshold of %u does not part a figure from its background, as under a "
             "shadow or with little contrast; give --threshold, with the help of 'histogram count'",
             path, middle);
}
