#include "lab.h"

#include <string.h>

void joint_histogram_reference(const Image *a, const Image *b, uint32_t counts[BINS * BINS]) {
    const uint8_t *first = a->pixels, *second = b->pixels;
    memset(counts, 0, sizeof *counts * BINS * BINS);
    for (size_t i = 0, length = image_count(a); i < length; i++)
        counts[first[i] / 4 * BINS + second[i] / 4]++;
}
