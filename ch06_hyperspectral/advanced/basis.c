// The span of some spectra is the hull of them and the origin, so that hull's directions are Q.
#include "hull.h"
#include "unmix.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LEAST_SINE 1e-5 // of an endmember's angle to the others, for a float to tell them apart

Basis basis_of(const float *spectra, size_t count, size_t bands) {
    Hull hull = hull_new(bands, count + 1);
    memset(hull.vertices, 0, bands * sizeof *hull.vertices);
    hull.count = 1;
    Basis basis = {0, hull.directions, allocate(count * count, sizeof(double))};
    for (size_t j = 0; j < count && basis.count == j; j++) {
        const float *spectrum = spectra + j * bands;
        double *column = basis.r + j * count, square = 0;
        hull_add(&hull, spectrum);
        for (size_t i = 0; i < count; i++) {
            column[i] = i <= j ? hull_along(&hull, basis.q + i * bands, spectrum) : 0;
            square += column[i] * column[i];
        }
        for (size_t i = 0; i <= j; i++)
            column[i] /= sqrt(square);
        basis.count += column[j] > LEAST_SINE;
    }
    free(hull.vertices);
    return basis;
}

void basis_free(const Basis *basis) {
    free(basis->q);
    free(basis->r);
}
