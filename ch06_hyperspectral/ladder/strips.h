// Cuts a cube into strips, so that neither the host nor the device need hold all of it.
#ifndef STRIPS_H
#define STRIPS_H

#include "hyperspectral.h"
#include "program.h"

#include "kernels/include/strip.h"

// What a step needs.
typedef struct {
    size_t numbers[3]; // for each pixel, in each of its buffers beside the cube and the votes
    bool by_rows;      // it can vote row by row, so that the rows of a tile share their angles
    bool many_passes;  // so it holds as much of the cube as fits, and not only a usual strip
} Needs;

// A strip has whole lines, or where those are too long it is a tile. Its `begin` and `end` are then
// those of the first of its `rows` of windows.
typedef struct {
    size_t lines, samples; // of the cube, which counts as one long line if there are no windows
    size_t height, width;  // of a strip, at most
    size_t reach;          // from a window's centre to its edge
    bool by_rows;
    size_t x, y;   // the next strip's first window
    size_t done;   // the windows of the strips before this one
    size_t corner; // the number of this strip's first pixel in the cube
    size_t length; // of its runs of pixels, which lie a line of the cube apart
    size_t rows;   // 1, unless it is a tile and the step goes `by_rows`
} Strips;

// The most that may be held of a cube at one time. `device` is NULL for the reference.
size_t strip_bytes(const Device *device);

// The most multiply-adds for one launch, since the watchdog of a display ends a long one.
uint64_t launch_products(const Device *device);

// `window` is 1 for none, and `bands` includes those of zeros.
Strips strips_of(const Device *device, const Cube *cube, size_t window, size_t bands, Needs needs);
// Moves `strip` on. Returns false after the last, and then begins again.
bool cut_strip(Strips *strips, Strip *strip);

#endif
