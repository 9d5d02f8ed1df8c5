// Chapter 6: the purest pixels of a hyperspectral cube. Every pixel has a window round it, and each
// window votes for one pixel. The votes are the purity image.
#ifndef HYPERSPECTRAL_H
#define HYPERSPECTRAL_H

#include "run.h"

enum { MAX_WINDOW = 15, NO_PIXEL = -1 };

typedef struct {
    uint32_t lines, samples, bands; // the good bands only
    float *values;                  // pixel after pixel in raster order, each with all its bands
    uint8_t *valid;                 // for each pixel: 1 if it takes part
} Cube;

static inline size_t cube_pixels(const Cube *cube) {
    return (size_t)cube->lines * cube->samples;
}

// reference.c: sequential C, in double precision
typedef struct {
    size_t count;
    int32_t pixels[MAX_WINDOW * MAX_WINDOW]; // the window's valid pixels, in raster order
    double sums[MAX_WINDOW * MAX_WINDOW];    // of each one's angles to the others
} Scores;
void amee_scores(const Cube *cube, uint32_t window, size_t centre, Scores *scores);
void amee_reference(const Cube *cube, uint32_t window, int32_t *winners);

// hyperspectral.c: the step that `run` names. Both results have an entry for each pixel: the winner
// of the window round it, or NO_PIXEL, and the number of windows that it won.
extern const Step amee_ladder[];
void amee(Run *run, const Cube *cube, uint32_t window, int32_t *winners, uint32_t *votes);

#endif
