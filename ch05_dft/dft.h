// Chapter 5: the discrete Fourier transform in one, two and three dimensions.
// Forward is X[k] = sum of x[n] exp(-2 pi i k n / N). Inverse has +i, and divides by the points.
#ifndef DFT_H
#define DFT_H

#include "pgm.h"
#include "run.h"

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

static inline size_t shape_points(const Shape *shape) {
    size_t points = 1;
    for (size_t axis = 0; axis < shape->rank; axis++)
        points *= shape->sides[axis];
    return points;
}

// Whether n has no prime factor above `largest`.
static inline bool is_smooth(size_t n, size_t largest) {
    for (size_t factor = 2; factor <= largest; factor++)
        while (n % factor == 0)
            n /= factor;
    return n == 1;
}

// exp(-2 pi i k / n), by way of doubles, which keep its last bit right.
static inline Complex unit_root(uint64_t k, uint64_t n) {
    double angle = -2 * M_PI * (double)k / (double)n;
    return (Complex){(float)cos(angle), (float)sin(angle)};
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

// dft.c: the step that `run` names. `in` and `out` are different arrays.
extern const Step dft_ladder[];
void transform(Run *run, const Shape *shape, Direction direction, const Complex *in, Complex *out);
void apply_filter(Run *run, const Shape *shape, Filter filter, const Complex *in, Complex *out);

// signal.c: files as points. free() what they return.
Complex *read_signal(const char *path, const Shape *shape, bool real);
void write_signal(const char *path, const Shape *shape, const Complex *signal);
Complex *read_images(const char *path, Shape *shape, uint32_t *maxval); // one, or a volume

// picture.c: points as an image. A volume's images stand one below the other; free() the pixels.
Image spectrum_picture(const Shape *shape, const Complex *bins);
Image filtered_picture(const Shape *shape, Filter filter, const Complex *signal, uint32_t maxval);
void write_picture(const char *path, const Shape *shape, const Image *picture);

#endif
