#include "lab.h"

#include <math.h>
#include <stdlib.h>

// Four sums, so that an addition need not wait for the one before.
static double dot(const float *a, const float *b, size_t bands) {
    double sums[4] = {0};
    size_t i = 0;
    for (; i + 4 <= bands; i += 4)
        for (size_t k = 0; k < 4; k++)
            sums[k] += (double)a[i + k] * b[i + k];
    for (; i < bands; i++)
        sums[0] += (double)a[i] * b[i];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

// |p| is the same for all the spectra, so it does not change which one is best.
void classify_reference(const float *cube, size_t pixels, const float *library, size_t spectra,
                        size_t bands, uint32_t *best) {
    double *scales = allocate(spectra, sizeof *scales);
    for (size_t s = 0; s < spectra; s++)
        scales[s] = 1 / sqrt(dot(library + s * bands, library + s * bands, bands));
    for (size_t p = 0; p < pixels; p++) {
        double most = -INFINITY;
        for (size_t s = 0; s < spectra; s++) {
            double score = dot(cube + p * bands, library + s * bands, bands) * scales[s];
            if (score > most) {
                most = score;
                best[p] = (uint32_t)s;
            }
        }
    }
    free(scales);
}
