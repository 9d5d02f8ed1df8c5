#ifndef PLOT_H
#define PLOT_H

#include "curve.h"

// The points and their fit, as SVG. `measure` is the title of the vertical axis.
void plot_fit(FILE *file, const char *measure, const Points *points, const Curve *curve);

#endif
