// The passes of unmixing in plain C, in double precision.
#include "hull.h"
#include "unmix.h"

#include <math.h>
#include <string.h>

typedef double Vector[MAX_MATERIALS];

// NULL for a pixel that takes no part.
static const float *spectrum_at(Spectra spectra, size_t pixel) {
    const float *spectrum = spectra.values + pixel * spectra.bands;
    return isnan(*spectrum) || (spectra.aside && spectra.aside[pixel]) ? NULL : spectrum;
}

// With four sums, the additions need not wait for each other.
static double along(const double *row, const float *spectrum, size_t bands) {
    double sums[4] = {0};
    size_t b = 0;
    for (; b + 4 <= bands; b += 4)
        for (size_t lane = 0; lane < 4; lane++)
            sums[lane] += row[b + lane] * spectrum[b + lane];
    for (; b < bands; b++)
        sums[0] += row[b] * spectrum[b];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

void count_near_reference(Spectra spectra, const Simplex *simplex, uint32_t *near) {
    for (size_t pixel = 0; pixel < spectra.pixels; pixel++) {
        const float *spectrum = spectrum_at(spectra, pixel);
        for (size_t k = 0; spectrum && k < simplex->count; k++)
            if (near[k] < simplex->enough[k])
                near[k] += along(simplex->rows + k * spectra.bands, spectrum, spectra.bands) +
                               simplex->offsets[k] >=
                           0.5;
    }
}

// Sets y = Q x for the spectrum x, scaled to length 1. Returns the square of what lies outside.
static double project(const Basis *basis, const float *spectrum, size_t bands, double *y) {
    double square = 0;
    for (size_t b = 0; b < bands; b++)
        square += (double)spectrum[b] * spectrum[b];
    for (size_t k = 0; k < basis->count; k++)
        y[k] = along(basis->q + k * bands, spectrum, bands) / sqrt(square);
    return fmax(1 - dot(y, y, basis->count), 0);
}

// Sets the negative coefficients to 0, and scales the others to add up to 1.
static void make_shares(double *a, size_t count) {
    double sum = 0;
    for (size_t k = 0; k < count; k++)
        sum += a[k] = MAX(a[k], 0);
    for (size_t k = 0; k < count && sum > 0; k++)
        a[k] /= sum;
}

// Solves R a = y by back substitution. Returns |residual| / |pixel|.
static double find_purity(const Basis *basis, const float *spectrum, size_t bands, double *a) {
    double outside = project(basis, spectrum, bands, a);
    for (size_t j = basis->count; j-- > 0;) {
        const double *column = basis->r + j * basis->count;
        a[j] /= column[j];
        subtract(a, a[j], column, j);
    }
    make_shares(a, basis->count);
    return sqrt(outside);
}

void find_purest_reference(Spectra spectra, const Basis *basis, Purest *purest) {
    for (size_t pixel = 0; pixel < spectra.pixels; pixel++) {
        const float *spectrum = spectrum_at(spectra, pixel);
        if (!spectrum)
            continue;
        Vector purity;
        purest->residuals += find_purity(basis, spectrum, spectra.bands, purity);
        purest->pixels++;
        for (size_t k = 0; k < basis->count; k++)
            note_purity(purest->largest[k], purity[k]);
    }
}

void sum_purest_reference(Spectra spectra, const Basis *basis, const double *least, double *sums,
                          uint32_t *counts) {
    for (size_t pixel = 0; pixel < spectra.pixels; pixel++) {
        const float *spectrum = spectrum_at(spectra, pixel);
        if (!spectrum)
            continue;
        Vector purity;
        find_purity(basis, spectrum, spectra.bands, purity);
        for (size_t k = 0; k < basis->count; k++) {
            if (purity[k] < least[k])
                continue;
            counts[k]++;
            for (size_t b = 0; b < spectra.bands; b++)
                sums[k * spectra.bands + b] += spectrum[b];
        }
    }
}

// Least squares with only the columns of R that are `in`, by the modified Gram-Schmidt method.
// Column j has j + 1 numbers. Sets the coefficients z, and rest = y - R z.
static void fit(const Basis *basis, const bool *in, const double *y, double *z, double *rest) {
    size_t count = basis->count;
    Vector q[MAX_MATERIALS], shares[MAX_MATERIALS], squares;
    memcpy(rest, y, count * sizeof *rest);
    for (size_t j = 0; j < count; j++) {
        z[j] = 0;
        if (!in[j])
            continue;
        memcpy(q[j], basis->r + j * count, (j + 1) * sizeof **q);
        for (size_t i = 0; i < j; i++) {
            shares[j][i] = in[i] ? dot(q[i], q[j], i + 1) / squares[i] : 0;
            if (in[i])
                subtract(q[j], shares[j][i], q[i], i + 1);
        }
        squares[j] = dot(q[j], q[j], j + 1);
        z[j] = dot(q[j], rest, j + 1) / squares[j];
        subtract(rest, z[j], q[j], j + 1);
    }
    for (size_t j = count; j-- > 0;)
        if (in[j])
            subtract(z, z[j], shares[j], j);
}

// Moves `a` towards z, as far as it stays non-negative, and takes out the materials that stop it.
// Returns whether it got there.
static bool advance(double *a, const double *z, bool *in, size_t count) {
    Vector reach;
    double step = INFINITY;
    for (size_t k = 0; k < count; k++) {
        reach[k] = !in[k] || z[k] > 0 ? INFINITY : a[k] > 0 ? a[k] / (a[k] - z[k]) : 0;
        step = MIN(step, reach[k]);
    }
    bool arrived = step > 1;
    for (size_t k = 0; k < count; k++) {
        in[k] &= arrived || reach[k] > step;
        a[k] = arrived ? z[k] : in[k] ? a[k] + step * (z[k] - a[k]) : 0;
    }
    return arrived;
}

// Non-negative least squares, by Lawson and Hanson's active-set method, starting with all the
// materials. Returns |y - R a|^2.
static double solve(const Basis *basis, const double *y, double *a) {
    size_t count = basis->count;
    bool in[MAX_MATERIALS];
    Vector z, rest;
    for (size_t k = 0; k < count; k++)
        in[k] = true, a[k] = 0;
    for (size_t round = 0; round < 20 * count; round++) {
        fit(basis, in, y, z, rest);
        if (!advance(a, z, in, count))
            continue;
        size_t best = count;
        double steepest = 1e-14;
        for (size_t j = 0; j < count; j++) {
            double slope = dot(basis->r + j * count, rest, j + 1);
            if (!in[j] && slope > steepest)
                best = j, steepest = slope;
        }
        if (best == count)
            break;
        in[best] = true;
    }
    memcpy(rest, y, count * sizeof *rest);
    for (size_t j = 0; j < count; j++)
        subtract(rest, a[j], basis->r + j * count, j + 1);
    return dot(rest, rest, count);
}

void map_reference(Spectra spectra, const Basis *basis, float *maps) {
    spectra.aside = NULL;
    for (size_t pixel = 0; pixel < spectra.pixels; pixel++) {
        const float *spectrum = spectrum_at(spectra, pixel);
        Vector y, a;
        double square = NAN;
        if (spectrum) {
            square = project(basis, spectrum, spectra.bands, y);
            square += solve(basis, y, a);
            make_shares(a, basis->count);
        }
        for (size_t k = 0; k < basis->count; k++)
            maps[k * spectra.pixels + pixel] = spectrum ? (float)a[k] : NAN;
        maps[basis->count * spectra.pixels + pixel] = (float)sqrt(square);
    }
}
