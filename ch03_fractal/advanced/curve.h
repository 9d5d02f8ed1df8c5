// What is fitted to the points. With s the size and L the figure's longer side, that is
//
//     ln MEASURE = a - D ln s + b / s + c s / L + d (s / L)^2
//
// The term b takes up the pixel grid, which shows at small sizes, and c and d take up the figure's
// edge, which shows at large ones. Only `sliding` has those three.
#ifndef CURVE_H
#define CURVE_H

#include "fractal.h"

enum { TERMS = 5, LEAST_SIZES = 10, LEAST_SIDE = 256 };

typedef struct {
    double dimension, r2;
    double factors[TERMS]; // a, -D, b, c and d
    double longer;         // L, or 0 for a straight line
} Curve;

Curve straight_line(const Points *points); // fit_line() of reference.c
Curve fit_curve(const Points *points);     // the dimension is NaN if the sizes do not settle it
double curve_at(const Curve *curve, double log_size); // ln MEASURE

#endif
