#ifndef CORNERS_H
#define CORNERS_H

#include "passes.h"

// As find_endmembers(), among the `candidates`, which are in raster order. The device must hold the
// cube, and `count` is at most the number of materials.
size_t pick_corners(Passes *passes, const Cube *cube, const uint32_t *candidates,
                    size_t candidate_count, size_t count, uint32_t *pixels);

#endif
