// Cuts a cube into strips, and the iterations into batches. Neither the host nor the device holds
// more than one strip.
#ifndef STRIPS_H
#define STRIPS_H

#include "load.h"

// What a step needs.
typedef struct {
    uint32_t window;   // 1 for none
    bool by_angle;     // only a spectrum's direction matters, and not its length
    size_t bands;      // the cube's, with bands of zeros added
    size_t numbers[3]; // for each pixel, in each of the buffers that the step has beside the cube
    bool by_rows;      // it can vote row by row, so that the rows of a tile share their angles
    bool with_scales;  // it goes by angle, but needs the spectra's magnitudes too
} Needs;

typedef struct {
    Run *run;
    const Cube *cube;
    Needs needs;
    size_t room;   // the most pixels of a strip
    size_t done;   // the windows of the strips before this one
    size_t corner; // the number of its first pixel in the cube
    // Where the lines are too long, a strip is a tile. Its `begin` and `end` are then those of the
    // first of its `rows` of windows.
    size_t width, height; // at most
    size_t x, y;          // the next tile's first window
    size_t rows;          // 1, unless the step goes `by_rows`
    Piece piece;
    Ring *ring;   // for a device with memory of its own; the piece then has no values on the host
    size_t chunk; // the pixels that are read at a time
    int exponent; // the piece's values are the cube's, times 2 to this power
    uint32_t *votes; // room for those of the piece
    float *scales;   // for a step `with_scales`: see load.h
    Batch batch;
} Strips;

// The most that may be held of a cube at one time. `device` is NULL for the reference.
size_t strip_bytes(const Device *device);

Strips strips_start(Run *run, const Cube *cube, Needs needs);
void strips_finish(Strips *strips);

bool next_strip(Strips *strips);    // reads it into strips->piece; false after the last
void strips_rewind(Strips *strips); // the next strip is the first again
// Moves strips->batch on through the settings' iterations; false after the strip's last.
bool next_batch(Strips *strips, const Settings *settings, size_t at_most);
// A window votes within its strip, so strips->votes are simply added to those of the whole cube.
void add_votes(const Strips *strips, uint32_t *votes);

#endif
