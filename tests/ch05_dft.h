// What chapter 5's test and benchmark share.
#include "check.h"
#include "dft.h"

#include <math.h>
#include <stdlib.h>

static inline Complex *random_signal(size_t points, uint64_t seed) {
    Complex *signal = allocate(points, sizeof *signal);
    for (size_t i = 0; i < points; i++) {
        signal[i].re = (float)(2 * random_unit(&seed) - 1);
        signal[i].im = (float)(2 * random_unit(&seed) - 1);
    }
    return signal;
}

// The relative L2 error that the variant may have on this shape.
static inline double allowed_error(const Step *step, const Shape *shape) {
    if (step == ladder_find(dft_ladder, "original"))
        return 2e-3;
    size_t rest = shape_points(shape);
    for (size_t prime = 2; prime <= 13; prime++)
        while (rest % prime == 0)
            rest /= prime;
    return rest == 1 ? 1e-6 : 2e-6;
}

static inline bool transforms(Run *run, const Shape *shape, Direction direction, const Complex *in,
                              const Complex *expected) {
    size_t points = shape_points(shape);
    Complex *found = allocate(points, sizeof *found);
    poison(found, points * sizeof *found);
    transform(run, shape, direction, in, found);
    double error = 0, size = 0;
    for (size_t i = 0; i < points; i++) {
        double re = expected[i].re, im = expected[i].im;
        error += (found[i].re - re) * (found[i].re - re) + (found[i].im - im) * (found[i].im - im);
        size += re * re + im * im;
    }
    free(found);
    return close_to(0, sqrt(size > 0 ? error / size : error), allowed_error(run->step, shape));
}
