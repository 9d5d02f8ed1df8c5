// Chapter 2: count the grey levels of an image, and spread them evenly.
// `cumulative[v]` is the slides' n[v], the number of pixels <= v, for v from 0 to maxval.
#ifndef HISTOGRAM_H
#define HISTOGRAM_H

#include "pgm.h"
#include "run.h"

typedef enum { FORMULA_ORIGINAL, FORMULA_CDF_MIN } Formula;

// reference.c: sequential C
void count_reference(const Image *in, uint32_t *cumulative);
void equalize_reference(const Image *in, Formula formula, Image *out);

// histogram.c: the step that `run` names. Both commands climb the same ladder.
extern const Step histogram_ladder[];
void count_levels(Run *run, const Image *in, uint32_t *cumulative);
void equalize(Run *run, const Image *in, Formula formula, Image *out);

// plot.c: the counts as grey bars, and the cumulative counts as a black curve
Image plot_histogram(const uint32_t *cumulative, uint32_t maxval);

#endif
