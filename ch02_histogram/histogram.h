// Chapter 2: count the grey levels of an image, and spread them evenly.
// `cumulative[v]` is the slides' n[v], the number of pixels <= v.
#ifndef HISTOGRAM_H
#define HISTOGRAM_H

#include "pgm.h"
#include "run.h"

typedef enum { FORMULA_ORIGINAL, FORMULA_CDF_MIN } Formula;

// The kernels' LEVELS: a power of 2 above maxval.
static inline size_t level_count(const Image *image) {
    size_t levels = 256;
    while (levels <= image->maxval)
        levels *= 2;
    return levels;
}

// The kernels' LOCAL_BINS, for a device with so many bytes of local memory.
static inline size_t local_bins(size_t bytes) {
    size_t bins = 8192;
    while (bins * sizeof(uint32_t) >= bytes)
        bins /= 2;
    return bins;
}

// reference.c: sequential C. Here `cumulative` has maxval + 1 entries.
void count_reference(const Image *in, uint32_t *cumulative);
void equalize_reference(const Image *in, Formula formula, Image *out);

// host.c: the slides' design, on the device of `run`. Here `cumulative` has level_count() entries.
// For a part of a larger image, `given` has the cumulative counts of the whole; else it is NULL.
void count_original(Run *run, const Image *in, uint32_t *cumulative);
void equalize_original(Run *run, const Image *in, Formula formula, const uint32_t *given,
                       Image *out);

#endif
