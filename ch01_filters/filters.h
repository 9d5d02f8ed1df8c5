// Chapter 1: filters that make each output pixel from the 3 x 3 input pixels round it.
// Beyond the border, the edge pixel repeats. `out` has the size and maxval of `in`.
#ifndef FILTERS_H
#define FILTERS_H

#include "pgm.h"
#include "run.h"

// reference.c: sequential C
void gauss_reference(const Image *in, Image *out);
void sobel_reference(const Image *in, Image *out);

// filters.c: the step that `run` names, which must be of the command's ladder
extern const Step gauss_ladder[], sobel_ladder[];
void gauss(Run *run, const Image *in, Image *out);
void sobel(Run *run, const Image *in, Image *out);

#endif
