#ifndef PLOT_H
#define PLOT_H

#include "fractal.h"

// The points and the line, as SVG. `measure` is the title of the vertical axis.
void plot_fit(FILE *file, const char *measure, const Points *points, Fit fit);

#endif
