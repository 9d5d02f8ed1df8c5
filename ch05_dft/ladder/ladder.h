// The ladder, and the way from a variant to its host.
#ifndef LADDER_H
#define LADDER_H

#include "dft.h"

extern const Ladder dft_ladder;

// The variant that `run` names. `in` and `out` are different arrays.
void transform(Run *run, const Shape *shape, Direction direction, const Complex *in, Complex *out);
void apply_filter(Run *run, const Shape *shape, Filter filter, const Complex *in, Complex *out);

// Whether the variant can take real data of this shape as it lies, with two values in each point.
bool takes_packed(const Run *run, const Shape *shape);
// If so, this gives all its bins, or with a filter the real result, which is packed likewise.
void transform_packed(Run *run, const Shape *shape, const Filter *filter, const Complex *in,
                      Complex *out);

#endif
