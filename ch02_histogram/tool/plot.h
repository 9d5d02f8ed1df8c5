#ifndef PLOT_H
#define PLOT_H

#include "pgm.h"

// The counts as grey bars, and the cumulative counts as a black curve.
Image plot_histogram(const uint32_t *cumulative, uint32_t maxval);

#endif
