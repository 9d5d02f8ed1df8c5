// The largest simplex favours bright pixels. So it may take a bright material twice, in sun and in
// shade, and miss a dark one. These find such twins, and which material the others can stand for.
#include "unmix.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TWIN_ANGLE 0.05 // in radians

static double inner(const float *a, const float *b, size_t bands) {
    double sum = 0;
    for (size_t i = 0; i < bands; i++)
        sum += (double)a[i] * b[i];
    return sum;
}

bool has_twins(const float *spectra, size_t count, size_t bands) {
    for (const float *a = spectra; a < spectra + count * bands; a += bands)
        for (const float *b = spectra; b < a; b += bands)
            if (inner(a, b, bands) >
                cos(TWIN_ANGLE) * sqrt(inner(a, a, bands) * inner(b, b, bands)))
                return true;
    return false;
}

// A spectrum's residual on the others is the sine of that angle.
size_t most_redundant(const float *spectra, size_t count, size_t bands) {
    float *others = allocate(count * bands, sizeof *others), maps[MAX_MATERIALS], least = INFINITY;
    size_t nearest = 0;
    for (size_t k = 0; k < count; k++) {
        memcpy(others, spectra, count * bands * sizeof *others);
        memcpy(others + k * bands, spectra + (count - 1) * bands, bands * sizeof *others);
        Basis basis = basis_of(others, count - 1, bands);
        map_reference((Spectra){1, bands, spectra + k * bands}, &basis, maps);
        if (basis.count == count - 1 && maps[count - 1] < least) {
            least = maps[count - 1];
            nearest = k;
        }
        basis_free(&basis);
    }
    free(others);
    return nearest;
}
