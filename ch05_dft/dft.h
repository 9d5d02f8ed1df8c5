// Chapter 5: the discrete Fourier transform in one, two and three dimensions.
// Forward is X[k] = sum of x[n] exp(-2 pi i k n / N). Inverse has +i, and divides by the points.
#ifndef DFT_H
#define DFT_H

#include "base.h"

#include <math.h>

enum { MAX_POINTS = 1 << 28 };

typedef struct {
    float re, im;
} Complex;

typedef struct {
    size_t rank;       // from 1 to 3
    uint32_t sides[3]; // the slowest axis first
} Shape;

typedef enum { FORWARD = -1, INVERSE = 1 } Direction; // the sign of the exponent

// The side along x, y or z, which are the axes 0, 1 and 2 from the fastest on.
static inline uint32_t shape_side(const Shape *shape, size_t axis) {
    return axis < shape->rank ? shape->sides[shape->rank - 1 - axis] : 1;
}

static inline size_t shape_points(const Shape *shape) {
    size_t points = 1;
    for (size_t axis = 0; axis < shape->rank; axis++)
        points *= shape->sides[axis];
    return points;
}

// Multiplies the bin of frequency f, in cycles a point, by exp(-f^2 / 2 cutoff^2), or one minus it.
typedef struct {
    double cutoff;
    bool high;
} Filter;

// The Gaussian's factor for bin k of one axis. The upper half of the bins are negative frequencies.
static inline double gaussian(Filter filter, uint32_t k, uint32_t length) {
    double ratio = (double)MIN(k, length - k) / length / filter.cutoff;
    return exp(-ratio * ratio / 2);
}

// reference.c: the direct sum, in double precision. `in` may be `out`.
void dft_reference(const Shape *shape, Direction direction, const Complex *in, Complex *out);
void gain_reference(const Shape *shape, Filter filter, Complex *bins);

// The relative L2 error of all the points. If that is too large, the point to show is the first
// that is no number, or else the first that is at least a tenth as wrong as the worst.
double relative_error(const Complex *expected, const Complex *found, size_t points);
size_t first_difference(const Complex *expected, const Complex *found, size_t points);

#endif
