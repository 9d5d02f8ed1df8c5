// The passes of unmixing over a cube, by the run's step or by the reference. unmix.h says what
// they find. Here each one sets its results.
#ifndef PASSES_H
#define PASSES_H

#include "unmix.h"

typedef struct Passes Passes;

Passes *passes_start(Run *run, const Cube *cube, size_t materials); // before the stopwatch's loop
void passes_finish(Passes *passes);

// `aside` has 1 for each pixel that takes no part from now on. Call this again when it changes.
void set_aside(Passes *passes, const uint8_t *aside);

void count_near(Passes *passes, const Simplex *simplex, uint32_t *near);
Purest find_purest(Passes *passes, const Basis *basis);
// This follows find_purest() with the same basis.
void sum_purest(Passes *passes, const Basis *basis, const double *least, double *sums,
                uint32_t *counts);
void map_pixels(Passes *passes, const Basis *basis, float *maps);

// A device that holds the whole cube can also help to pick the corners among some candidates.
bool holds_cube(const Passes *passes);
// Sets `mean` to that of their spectra.
void set_candidates(Passes *passes, const uint32_t *pixels, size_t count, float *mean);
// Projects them on `count` orthonormal rows that span a hull and the origin. The hull lies `height`
// along the first.
void project_candidates(Passes *passes, const double *rows, size_t count, double height);
// Their distances from the face of that hull which lies `height` along a direction. `lost` has its
// component along each of the rows; all zeros mean the whole hull. The distances have a float's
// precision, and are in multiples of `*unit`.
const float *measure_candidates(Passes *passes, const double *lost, double height, double *unit);

// corners.c: as find_among() in endmembers.h, on such a device. `count` is at most the number of
// materials.
size_t pick_corners(Passes *passes, const Cube *cube, const uint32_t *candidates,
                    size_t candidate_count, size_t count, uint32_t *pixels);

#endif
