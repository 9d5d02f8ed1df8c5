// The ladder, and the way from a variant to its host.
#ifndef LADDER_H
#define LADDER_H

#include "dft.h"

extern const Step dft_ladder[];

// The variant that `run` names. `in` and `out` are different arrays.
void transform(Run *run, const Shape *shape, Direction direction, const Complex *in, Complex *out);
void apply_filter(Run *run, const Shape *shape, Filter filter, const Complex *in, Complex *out);

#endif
