// The tile of `vectors` and its successors, in which a point holds one point of each of eight
// lines.
#ifndef TILES_H
#define TILES_H

#include "passes.h"

enum { LANES = 8, POINT_BYTES = LANES * sizeof(Complex) };

bool fits_tile(const Device *device, Pass pass); // whether to take its lines whole

#endif
