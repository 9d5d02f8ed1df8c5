// Chapter 1: filters that make each output pixel from the input pixels at and round it.
// Beyond the border, the edge pixel repeats. `out` has the size and maxval of `in`.
#ifndef FILTERS_H
#define FILTERS_H

#include "pgm.h"

// reference.c: sequential C
void gauss_reference(const Image *in, Image *out);
void sobel_reference(const Image *in, Image *out);
void bitplane_reference(const Image *in, uint32_t bit, Image *out);

#endif
