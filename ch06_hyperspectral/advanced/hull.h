// The affine hull of some spectra, as an orthonormal basis that is updated when one comes or goes.
#ifndef HULL_H
#define HULL_H

#include <stddef.h>

static inline double dot(const double *a, const double *b, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static inline void subtract(double *from, double times, const double *vector, size_t count) {
    for (size_t i = 0; i < count; i++)
        from[i] -= times * vector[i];
}

// The vertices stand in the order in which they came, and the oldest is the origin. The first d
// directions span the edges from it to the next d vertices, as in a QR factorization of the edges.
typedef struct {
    size_t bands, count;
    double *vertices;   // `count` of them
    double *directions; // one fewer, at right angles and of length 1
} Hull;

Hull hull_new(size_t bands, size_t most_vertices);
void hull_free(const Hull *hull);

// Both return the normal of the face opposite that vertex: the direction that the hull gains or
// loses. It is valid until the next change. The first vertex brings no direction, so NULL.
const double *hull_add(Hull *hull, const float *vertex);
const double *hull_drop_oldest(Hull *hull);

// The component of the way from the origin to `point` along a direction.
double hull_along(const Hull *hull, const double *direction, const float *point);
// The square of the point's distance from the hull.
double hull_square(const Hull *hull, const float *point);

// A distance below a millionth of the longest spectrum may be only the rounding of floats.
#define ROUNDING_SQUARE 1e-12

#endif
