// What the filters compute, as plainly as C can say it. Every kernel must agree with this exactly.
#include "filters.h"

#include <math.h>

// The sum of the 3 x 3 pixels round (x, y), each times its weight.
static int64_t weighted_sum(const Image *in, int64_t x, int64_t y, const int weights[3][3]) {
    int64_t sum = 0;
    for (int j = 0; j < 3; j++) {
        for (int i = 0; i < 3; i++) {
            int64_t column = MIN(MAX(x + i - 1, 0), in->width - 1);
            int64_t row = MIN(MAX(y + j - 1, 0), in->height - 1);
            sum += weights[j][i] * (int64_t)image_get(in, row * in->width + column);
        }
    }
    return sum;
}

void gauss_reference(const Image *in, Image *out) {
    static const int weights[3][3] = {{1, 2, 1}, {2, 4, 2}, {1, 2, 1}};
    for (int64_t y = 0; y < in->height; y++)
        for (int64_t x = 0; x < in->width; x++)
            image_set(out, y * in->width + x, (weighted_sum(in, x, y, weights) + 8) / 16);
}

void sobel_reference(const Image *in, Image *out) {
    // The slides' names. Their Dx is in fact the change from row to row.
    static const int dx_weights[3][3] = {{1, 2, 1}, {0, 0, 0}, {-1, -2, -1}};
    static const int dy_weights[3][3] = {{-1, 0, 1}, {-2, 0, 2}, {-1, 0, 1}};
    for (int64_t y = 0; y < in->height; y++) {
        for (int64_t x = 0; x < in->width; x++) {
            int64_t dx = weighted_sum(in, x, y, dx_weights);
            int64_t dy = weighted_sum(in, x, y, dy_weights);
            long magnitude = lround(sqrt((double)(dx * dx + dy * dy)));
            image_set(out, y * in->width + x, MIN(magnitude, in->maxval));
        }
    }
}

void bitplane_reference(const Image *in, uint32_t bit, Image *out) {
    for (size_t i = 0; i < image_count(in); i++)
        image_set(out, i, image_get(in, i) >> bit & 1 ? in->maxval : 0);
}
