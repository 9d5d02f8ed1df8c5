// Chapter 5: the discrete Fourier transform in one, two and three dimensions.
// Forward is X[k] = sum of x[n] exp(-2 pi i k n / N). Inverse has +i, and divides by the points.
#ifndef DFT_H
#define DFT_H

#include "pgm.h"
#include "run.h"

enum { MAX_POINTS = 1 << 28 };

typedef struct {
    float re, im;
} Complex;

typedef struct {
    size_t rank;       // from 1 to 3
    uint32_t sides[3]; // the slowest axis first
} Shape;

typedef enum { FORWARD = -1, INVERSE = 1 } Direction; // the sign of the exponent

static inline size_t shape_points(const Shape *shape) {
    size_t points = 1;
    for (size_t axis = 0; axis < shape->rank; axis++)
        points *= shape->sides[axis];
    return points;
}

// reference.c: the direct sum, in double precision
void dft_reference(const Shape *shape, Direction direction, const Complex *in, Complex *out);

// dft.c: the step that `run` names. `in` and `out` are different arrays.
extern const Step dft_ladder[];
void transform(Run *run, const Shape *shape, Direction direction, const Complex *in, Complex *out);

// signal.c: from files and to pictures. free() what they return.
Complex *read_signal(const char *path, const Shape *shape, bool real);
Complex *read_images(const char *path, bool as_volume, Shape *shape);
Image spectrum_picture(const Shape *shape, const Complex *bins);

#endif
