// A row costs some 60 bytes of mask and survey, however few pixels it has. So the steps with a
// packed mask measure a tall and narrow image transposed: as a few long rows. Boxes, discs and
// clusters do not change by that. Only the centre and the seeds, which follow the raster order,
// need care.
#ifndef NARROW_H
#define NARROW_H

#include "fractal.h"

bool is_narrow(const Image *image);
Figure transposed(const Figure *figure); // its sides and its centre; it has no pixels

// The mask of the transposed figure, as in kernels/include/bits.h. Give it to free().
uint32_t *transposed_mask(const Figure *figure);

// As nearest_row() and next_seeds(), for the transposed figure, but in the image's own raster
// order. A seed's place is its x and y in the transposed mask.
uint32_t transposed_nearest(const Row *rows, uint32_t height, const uint32_t *x, const Survey *all);
size_t transposed_seeds(const Figure *figure, Seeds *seeds, size_t most, uint32_t (*places)[2]);

#endif
