// Reads a strip, and gives its values the form that kernels/include/strip.h promises.
#ifndef LOAD_H
#define LOAD_H

#include "hyperspectral.h"

typedef struct Ring Ring; // see ring.h

typedef struct {
    Run *run;
    const Cube *cube;
    const Piece *piece; // gets the strip
    Ring *ring;         // if not NULL, this takes the values to the device, and the piece has none
    size_t chunk;       // the pixels that are read at a time
    size_t corner;      // the number of the strip's first pixel in the cube
    size_t length;      // of its runs of pixels, which lie a line of the cube apart
    bool by_angle;      // only a spectrum's direction matters
    float *scales;      // if not NULL, this gets what each was divided by, or 0 for an invalid one
} Load;

int load_strip(const Load *load); // the values are now the cube's, times 2 to the returned power

#endif
