// The ladder, which both commands climb, and the way from a variant to its host.
#ifndef LADDER_H
#define LADDER_H

#include "histogram.h"

// ladder.c
extern const Ladder histogram_ladder;

// strips.c: the variant that `run` names. `cumulative` has maxval + 1 entries.
void count_levels(Run *run, const Image *in, uint32_t *cumulative);
void equalize(Run *run, const Image *in, Formula formula, Image *out);

#endif
