// Chapter 6: the purest pixels of a hyperspectral cube. Each method compares sets of pixels many
// times, and the winners get votes. The votes are the purity image.
#ifndef HYPERSPECTRAL_H
#define HYPERSPECTRAL_H

#include "base.h"

#define NO_PIXEL (-1)

enum { MAX_BANDS = 16384 };
// With these, no pixel's votes can overflow 32 bits.
enum { MAX_WINDOW = 15, MAX_ITERATIONS = 9000000 };

typedef struct {
    uint32_t lines, samples, bands; // the good bands only
    // The tool's cubes may be larger than memory, so it reads them in pieces. This stores `count`
    // spectra, from pixel `first` in raster order on, `pitch` floats apart.
    void (*read)(void *source, size_t first, size_t count, float *values, size_t pitch);
    void *source;
} Cube;

static inline size_t cube_pixels(const Cube *cube) {
    return (size_t)cube->lines * cube->samples;
}

typedef struct {
    uint32_t window;           // of KPPI and AMEE
    uint32_t iterations, seed; // of PPI and KPPI
} Settings;

// A set of pixels that are compared.
typedef struct {
    size_t count;
    int32_t *pixels; // the valid ones, in raster order
    double *of;      // a score for each of them
} Scores;
Scores scores_new(size_t room);
void scores_free(Scores *scores);

// The reference works in double precision. `values` is the whole cube, pixel after pixel, and an
// invalid pixel is NaN in every band. A window is named by the pixel at its centre.

// Divides each spectrum by its largest magnitude, which changes no angle and keeps a float's sums
// from overflowing. One that is all zero or not finite has no direction, and becomes invalid.
void scale_spectra(const Cube *cube, float *values);

// AMEE: the pixel that gets the vote of a window, or NO_PIXEL.
int32_t amee_winner(const Cube *cube, const float *values, uint32_t window, size_t centre,
                    Scores *scores);
// Whether `pixel` comes so near to the winner that a float's rounding may give it the vote.
bool amee_may_win(const Cube *cube, const float *values, uint32_t window, size_t centre,
                  Scores *scores, int32_t pixel);
// KPPI: adds the votes of a window. PPI: adds those of a skewer, after list_all().
void kppi_vote(const Cube *cube, const float *values, const Settings *settings, size_t centre,
               Scores *scores, uint32_t *votes);
void ppi_vote(const Cube *cube, const float *values, uint32_t seed, uint32_t skewer, Scores *scores,
              uint32_t *votes);

// Their parts, from which the tests also learn how close a vote was.
void list_window(const Cube *cube, const float *values, uint32_t window, size_t centre,
                 Scores *scores);
void list_all(const Cube *cube, const float *values, Scores *scores);
void project_window(const Cube *cube, const float *values, uint32_t seed, size_t centre,
                    uint32_t iteration, Scores *scores);
void project_skewer(const Cube *cube, const float *values, uint32_t seed, uint32_t skewer,
                    Scores *scores);
float skewer_component(uint32_t seed, uint32_t skewer, uint32_t band);
size_t best_of(const Scores *scores, int sign); // the first highest, or for a `sign` of -1 lowest
double amee_slack(const Cube *cube, const Scores *scores); // how near a near tie of AMEE is
// Whether entry `i` is within `slack` of the best, and does not repeat an earlier spectrum.
bool may_win(const Cube *cube, const float *values, const Scores *scores, size_t i, size_t best,
             double slack);

#endif
