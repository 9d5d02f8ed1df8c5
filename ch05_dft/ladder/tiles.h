// The tile of `vectors` and its successors. Each of its points holds a point of eight lines.
#ifndef TILES_H
#define TILES_H

#include "passes.h"

enum { LANES = 8, POINT_BYTES = LANES * sizeof(Complex) };

bool fits_tile(const Device *device, Pass pass); // whether to take its lines whole

#endif
