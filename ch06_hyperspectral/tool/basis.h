#ifndef BASIS_H
#define BASIS_H

#include "unmix.h"

// If a spectrum adds no direction to those before it, the basis is of no use, and its count is the
// number of those.
Basis basis_of(const float *spectra, size_t count, size_t bands);
void basis_free(const Basis *basis);

#endif
