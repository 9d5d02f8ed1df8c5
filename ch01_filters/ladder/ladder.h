// The three ladders, and the way from a variant to its host.
#ifndef LADDER_H
#define LADDER_H

#include "filters.h"

typedef enum { GAUSS, SOBEL, BITPLANE } Filter;

// ladder.c
extern const Ladder gauss_ladder, sobel_ladder, bitplane_ladder;

// strips.c: the variant that `run` names, which must be of the filter's ladder. Only BITPLANE has a
// `bit`.
void apply_filter(Run *run, Filter filter, uint32_t bit, const Image *in, Image *out);

#endif
