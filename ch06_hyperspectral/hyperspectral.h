// Chapter 6: the purest pixels of a hyperspectral cube. Each method compares sets of pixels many
// times, and the winners get votes. The votes are the purity image.
#ifndef HYPERSPECTRAL_H
#define HYPERSPECTRAL_H

#include "run.h"

#include "kernels/include/extremes.h"

enum { MAX_BANDS = 16384 };
// With these, no pixel's votes can overflow 32 bits.
enum { MAX_WINDOW = 15, MAX_ITERATIONS = 9000000 };

// A cube may be larger than memory, so it is read in pieces.
typedef struct {
    uint32_t lines, samples, bands; // the good bands only
    // Stores `count` spectra, from pixel `first` in raster order on, `pitch` floats apart. An
    // invalid pixel is NaN in every band.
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

// Pixels in the host's memory, as the kernels take them: usually the whole cube, else a strip of
// it. kernels/include/strip.h explains all three members.
typedef struct {
    Strip strip;
    float *values;
    uint8_t *valid;
} Piece;

static inline size_t strip_pixels(Strip strip) {
    return (size_t)strip.lines * strip.samples;
}

static inline size_t strip_windows(Strip strip) {
    return strip.end - strip.begin;
}

// The `count` iterations from number `first` on.
typedef struct {
    uint32_t seed, first, count;
} Batch;

// reference.c: sequential C, in double precision. `values` is the whole cube, and `votes` has an
// entry for each of its pixels.
void amee_reference(const Cube *cube, const float *values, const Settings *settings,
                    uint32_t *votes);
void kppi_reference(const Cube *cube, const float *values, const Settings *settings,
                    uint32_t *votes);
void ppi_reference(const Cube *cube, const float *values, const Settings *settings,
                   uint32_t *votes);

// reference.c: their parts, from which the tests also learn how close a vote was
typedef struct {
    size_t count;
    uint32_t *pixels; // the valid ones that take part, in raster order
    double *of;       // a score for each of them
} Scores;
Scores scores_new(size_t room);
void scores_free(Scores *scores);
void list_window(const Cube *cube, const float *values, uint32_t window, size_t centre,
                 Scores *scores);
void list_all(const Cube *cube, const float *values, Scores *scores);
void sum_angles(const Cube *cube, const float *values, Scores *scores);
void project_window(const Cube *cube, const float *values, uint32_t seed, size_t centre,
                    uint32_t iteration, Scores *scores);
void project_skewer(const Cube *cube, const float *values, uint32_t seed, uint32_t skewer,
                    Scores *scores);
float skewer_component(uint32_t seed, uint32_t skewer, uint32_t band);

// host.c: the document's design, on the device of `run`. `votes` has an entry for each pixel of the
// piece, and `found` one for each skewer of the batch.
void amee_original(Run *run, const Piece *piece, uint32_t window, uint32_t *votes);
void kppi_original(Run *run, const Piece *piece, uint32_t window, Batch batch, uint32_t *votes);
void ppi_original(Run *run, const Piece *piece, Batch batch, Extremes *found);

// host.c: the host's share of the work, which the later steps use too
void count_votes(Strip strip, const int32_t *picked, const uint32_t *times, size_t count,
                 uint32_t *votes);
enum { PANEL = 16 };
float *make_skewers(Batch batch, size_t count, size_t bands); // free() them

#endif
