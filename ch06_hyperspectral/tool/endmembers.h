#ifndef ENDMEMBERS_H
#define ENDMEMBERS_H

#include "hyperspectral.h"

// `count` pixels with votes, in raster order, that span a simplex of locally greatest
// volume. Returns how many are independent; if that is fewer, `pixels` means nothing.
size_t find_endmembers(const Cube *cube, const uint32_t *votes, size_t most_bytes, size_t count,
                       uint32_t *pixels);

#endif
