// Chapter 2: count the grey levels of an image, and spread them evenly.
// `cumulative[v]` is the slides' n[v], the number of pixels <= v.
#ifndef HISTOGRAM_H
#define HISTOGRAM_H

#include "pgm.h"

typedef enum { FORMULA_ORIGINAL, FORMULA_CDF_MIN } Formula;

// The kernels' LEVELS: a power of 2 above maxval.
static inline size_t level_count(const Image *image) {
    size_t levels = 256;
    while (levels <= image->maxval)
        levels *= 2;
    return levels;
}

// reference.c: sequential C. `cumulative` has maxval + 1 entries.
void count_reference(const Image *in, uint32_t *cumulative);
void equalize_reference(const Image *in, Formula formula, Image *out);

#endif
