// The two hosts of the steps after `original`, each as dft_original().
#ifndef HOSTS_H
#define HOSTS_H

#include "dft.h"

// rowwise.c
void dft_row_by_row(Run *run, const Shape *shape, Direction direction, const Filter *filter,
                    const Complex *in, Complex *out);
// axes.c
void dft_by_plan(Run *run, const Shape *shape, Direction direction, const Filter *filter,
                 const Complex *in, Complex *out);
// The same for real input, as transform_packed() in ladder.h says.
void dft_packed(Run *run, const Shape *shape, const Filter *filter, const Complex *in,
                Complex *out);

#endif
