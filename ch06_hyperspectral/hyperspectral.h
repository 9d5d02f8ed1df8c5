// Chapter 6: the purest pixels of a hyperspectral cube. Each method holds many contests among the
// pixels, and the winners get votes. The votes are the purity image.
#ifndef HYPERSPECTRAL_H
#define HYPERSPECTRAL_H

#include "run.h"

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

// ppi.c, kppi.c, amee.c: the step that `run` names. `votes` has an entry for each pixel.
typedef void Method(Run *run, const Cube *cube, const Settings *settings, uint32_t *votes);
Method ppi, kppi, amee;
extern const Step ppi_ladder[], kppi_ladder[], amee_ladder[];

// strips.c: the most that may be held of a cube at one time. `device` is NULL for the reference.
size_t strip_bytes(const Device *device);

// reference.c: sequential C, in double precision
typedef struct {
    size_t count;
    const uint32_t *pixels; // the valid ones that take part, in raster order
    const double *scores;
    bool both_ends; // the lowest score wins a vote, as well as the highest
} Contest;
typedef void Judge(const Contest *contest, void *context);
typedef void Contests(const Cube *cube, const float *values, const Settings *settings, Judge *judge,
                      void *context); // `values` is the whole cube
Contests ppi_contests, kppi_contests, amee_contests;
void reference(Run *run, Contests *contests, const Cube *cube, const Settings *settings,
               uint32_t *votes);
float skewer_component(uint32_t seed, uint32_t skewer, uint32_t band);

// endmembers.c: `count` pixels with votes, in raster order, that span a simplex of locally greatest
// volume. Returns how many are independent; if that is fewer, `pixels` means nothing.
size_t find_endmembers(const Cube *cube, const uint32_t *votes, size_t most_bytes, size_t count,
                       uint32_t *pixels);

#endif
