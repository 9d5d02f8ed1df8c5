#ifndef MATERIALS_H
#define MATERIALS_H

#include "unmix.h"

enum { MOST_REPICKS = 50 };

typedef struct {
    enum { UNMIXED, FEW_CORNERS, DEPENDENT } outcome;
    size_t count; // the materials; for the other outcomes, how many were independent
    uint32_t lone[MOST_REPICKS * MAX_MATERIALS]; // the pixels that were set aside
    size_t lone_count;
    size_t still_lone;                // corners of the last pick, where the picks ran out
    uint32_t corners[MAX_MATERIALS];  // the pixels that the materials started from, in raster order
    uint32_t averaged[MAX_MATERIALS]; // how many pixels each is the mean of
    float *spectra;
    float *maps; // as map_reference() leaves them
} Materials;

// PPI's votes for `unmix`: by the reference if that is the run's variant, and else by PPI's `fast`.
void vote_for_corners(Run *run, const Cube *cube, const Settings *settings, uint32_t *votes);

Materials unmix(Run *run, const Cube *cube, const uint32_t *votes, size_t count);
void materials_free(const Materials *materials);

#endif
