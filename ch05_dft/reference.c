// The transform as the slides define it (equations 2 to 5): a direct sum along each axis in turn.
#include "dft.h"

#include <complex.h>
#include <math.h>
#include <stdlib.h>

// Transforms every line of `length` points that lie `stride` apart.
static void transform_axis(double complex *data, size_t points, size_t length, size_t stride,
                           Direction direction) {
    double complex *roots = allocate(length, sizeof *roots), *line = allocate(length, sizeof *line);
    for (size_t n = 0; n < length; n++)
        roots[n] = cexp(2 * M_PI * I * direction * (double)n / (double)length);

    for (size_t block = 0; block < points; block += length * stride) {
        for (double complex *first = data + block; first < data + block + stride; first++) {
            for (size_t n = 0; n < length; n++)
                line[n] = first[n * stride];
            for (size_t k = 0; k < length; k++) {
                double re = 0, im = 0; // C's own complex product would also test for NaN
                for (size_t n = 0, kn = 0; n < length; n++) { // kn is k * n mod length
                    re += creal(line[n]) * creal(roots[kn]) - cimag(line[n]) * cimag(roots[kn]);
                    im += creal(line[n]) * cimag(roots[kn]) + cimag(line[n]) * creal(roots[kn]);
                    kn = kn + k < length ? kn + k : kn + k - length;
                }
                first[k * stride] = re + im * I;
            }
        }
    }
    free(roots);
    free(line);
}

void dft_reference(const Shape *shape, Direction direction, const Complex *in, Complex *out) {
    size_t points = shape_points(shape), stride = 1;
    double complex *data = allocate(points, sizeof *data);
    for (size_t i = 0; i < points; i++)
        data[i] = in[i].re + (double)in[i].im * I;
    for (size_t axis = shape->rank; axis-- > 0; stride *= shape->sides[axis])
        transform_axis(data, points, shape->sides[axis], stride, direction);
    double scale = direction == INVERSE ? 1 / (double)points : 1;
    for (size_t i = 0; i < points; i++)
        out[i] = (Complex){(float)(creal(data[i]) * scale), (float)(cimag(data[i]) * scale)};
    free(data);
}

void gain_reference(const Shape *shape, Filter filter, Complex *bins) {
    for (size_t i = 0, points = shape_points(shape); i < points; i++) {
        double gain = 1;
        for (size_t axis = shape->rank, rest = i; axis-- > 0; rest /= shape->sides[axis])
            gain *= gaussian(filter, rest % shape->sides[axis], shape->sides[axis]);
        gain = filter.high ? 1 - gain : gain;
        bins[i] = (Complex){(float)(bins[i].re * gain), (float)(bins[i].im * gain)};
    }
}

double relative_error(const Complex *expected, const Complex *found, size_t points) {
    double error = 0, size = 0;
    for (size_t i = 0; i < points; i++) {
        double re = expected[i].re, im = expected[i].im;
        error += (found[i].re - re) * (found[i].re - re) + (found[i].im - im) * (found[i].im - im);
        size += re * re + im * im;
    }
    return sqrt(size > 0 ? error / size : error);
}

static double distance(Complex a, Complex b) {
    double apart = hypot((double)a.re - b.re, (double)a.im - b.im);
    return isnan(apart) ? INFINITY : apart;
}

size_t first_difference(const Complex *expected, const Complex *found, size_t points) {
    double worst = 0;
    for (size_t i = 0; i < points; i++)
        worst = fmax(worst, distance(expected[i], found[i]));
    size_t first = 0;
    while (distance(expected[first], found[first]) < worst / 10)
        first++;
    return first;
}
