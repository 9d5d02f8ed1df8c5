#ifndef ENDMEMBERS_H
#define ENDMEMBERS_H

#include "hyperspectral.h"

// `count` pixels with votes, in raster order, that span a simplex of locally greatest
// volume. Returns how many are independent; if that is fewer, `pixels` has just those.
size_t find_endmembers(const Cube *cube, const uint32_t *votes, size_t most_bytes, size_t count,
                       uint32_t *pixels);

// Its two halves. The first returns how many pixels have votes.
size_t list_candidates(const Cube *cube, const uint32_t *votes, uint32_t *candidates);
size_t find_among(const Cube *cube, const uint32_t *candidates, size_t candidate_count,
                  size_t most_bytes, size_t count, uint32_t *pixels);

void sort_pixels(uint32_t *pixels, size_t count); // into raster order
// The spectra of some pixels, one after the other. free() them.
float *read_spectra(const Cube *cube, const uint32_t *pixels, size_t count);

#endif
