#include "lab.h"

static int64_t nearest(int64_t place, int64_t size) {
    return place < 0 ? 0 : MIN(place, size - 1);
}

void convolve_reference(const Image *in, const int32_t weights[SIDE * SIDE], Image *out) {
    const uint8_t *pixels = in->pixels;
    uint8_t *next = out->pixels;
    for (int64_t y = 0; y < in->height; y++) {
        for (int64_t x = 0; x < in->width; x++) {
            bool is_inner = x >= RADIUS && x + RADIUS < in->width;
            int32_t sum = 128;
            for (int j = 0; j < SIDE; j++) {
                const uint8_t *row = pixels + nearest(y + j - RADIUS, in->height) * in->width;
                if (is_inner)
                    for (int i = 0; i < SIDE; i++)
                        sum += weights[j * SIDE + i] * row[x + i - RADIUS];
                else
                    for (int i = 0; i < SIDE; i++)
                        sum += weights[j * SIDE + i] * row[nearest(x + i - RADIUS, in->width)];
            }
            *next++ = (uint8_t)(sum < 0 ? 0 : MIN(sum / 256, 255));
        }
    }
}
