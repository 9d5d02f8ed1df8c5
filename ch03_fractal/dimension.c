// The arithmetic that the reference and the device share: which sizes, and the fitted line.
#include "fractal.h"

#include <math.h>

// first + extra, 2 * first + extra, 4 * first + extra, ... up to `limit`.
static Sizes doubling(uint64_t first, uint64_t extra, uint64_t limit) {
    Sizes sizes = {0};
    for (uint64_t power = first; power + extra <= limit; power *= 2)
        sizes.at[sizes.count++] = power + extra;
    return sizes;
}

Sizes box_sizes(const Figure *figure, uint32_t width, uint32_t height) {
    if (figure->sizes.count)
        return figure->sizes;
    Sizes sizes = doubling(2, 0, MIN(width, height) / 4);
    return sizes.count >= 2 ? sizes : doubling(2, 0, MAX(width, height) / 4);
}

Sizes mass_radius_sizes(const Figure *figure, uint32_t width, uint32_t height) {
    return figure->sizes.count ? figure->sizes : doubling(8, 1, MAX(width, height));
}

Sizes cluster_sizes(const Figure *figure) {
    return figure->sizes.count ? figure->sizes : doubling(4, 1, 65);
}

Remoteness remoteness(uint64_t x, uint64_t y, const uint64_t sums[2], uint64_t count) {
    return (Remoteness)count * (x * x + y * y) - (Remoteness)2 * x * sums[0] -
           (Remoteness)2 * y * sums[1];
}

Fit fit_line(const Points *points) {
    double count = (double)points->sizes.count, mean_x = 0, mean_y = 0;
    bool constant = true;
    for (size_t i = 0; i < points->sizes.count; i++) {
        mean_x += log(points->sizes.at[i]) / count;
        mean_y += log(points->measures[i]) / count;
        constant &= points->measures[i] == points->measures[0];
    }
    if (constant)
        return (Fit){0, mean_y, 1};

    double xx = 0, xy = 0, yy = 0;
    for (size_t i = 0; i < points->sizes.count; i++) {
        double x = log(points->sizes.at[i]) - mean_x, y = log(points->measures[i]) - mean_y;
        xx += x * x;
        xy += x * y;
        yy += y * y;
    }
    return (Fit){xy / xx, mean_y - xy / xx * mean_x, xy * xy / (xx * yy)};
}
