// Unmixing: from the votes to the materials of a scene, and each pixel's share of them. It is not
// in the document. materials.c has the recipe, which goes over the cube in four kinds of pass.
// unmix_reference.c has those passes in sequential C, and passes.c on a device.
#ifndef UNMIX_H
#define UNMIX_H

#include "hyperspectral.h"
#include "run.h"

enum { MAX_MATERIALS = 64, MOST_REVOTES = 8 };
enum { MOST_REPICKS = 50 }; // among the pixels of one vote

// A pixel's barycentric coordinate k is its dot product with row k, plus offset k.
typedef struct {
    size_t count;
    double *rows, *offsets;
    uint32_t *enough; // a corner with fewer pixels near it is lone
} Simplex;
Simplex simplex_new(const Cube *cube, const float *corners, size_t count); // of two or more
void simplex_free(const Simplex *simplex);
// Gives notice of the lone ones among these pixels, whose spectra are `corners`.
void name_lone_corners(const Cube *cube, const uint32_t *pixels, const float *corners,
                       size_t count);

// The QR factorization of the endmembers, which are scaled to length 1. Endmember j is the sum of
// r[j * count + i] times row i of q, for i up to j, and those rows are orthonormal. With y = Q x,
//
//     |x - the mixture a|^2 = |the part of x outside all the rows|^2 + |y - R a|^2
//
// so a fit to hundreds of bands becomes one to `count` numbers.
typedef struct {
    size_t count;
    double *q, *r;
} Basis;
// If a spectrum adds no direction to those before it, the basis is of no use, and its count is the
// number of those.
Basis basis_of(const float *spectra, size_t count, size_t bands);
void basis_free(const Basis *basis);

typedef struct {
    double residuals; // |residual| / |pixel|, added up
    size_t pixels;
    double largest[MAX_MATERIALS][3]; // each material's purities, falling
} Purest;

static inline void note_purity(double largest[3], double purity) {
    for (int i = 2; i >= 0 && purity > largest[i]; i--) {
        if (i < 2)
            largest[i + 1] = largest[i];
        largest[i] = purity;
    }
}

// twins.c. Whether two of the spectra are so alike that they may be one material.
bool has_twins(const float *spectra, size_t count, size_t bands);
// The spectrum that is nearest in angle to the non-negative span of the others.
size_t most_redundant(const float *spectra, size_t count, size_t bands);

// The spectra of a cube, or of a part of it.
typedef struct {
    size_t pixels, bands;
    const float *values;
    const uint8_t *aside; // 1 for each pixel that is set aside, or NULL for none
} Spectra;

// Each pass adds to its results, but for the last.
// Counts the pixels whose coordinate k is 0.5 or more, at least until there are enough.
void count_near_reference(Spectra spectra, const Simplex *simplex, uint32_t *near);
void find_purest_reference(Spectra spectra, const Basis *basis, Purest *purest);
// Adds up and counts the pixels whose purity in k is least[k] or more.
void sum_purest_reference(Spectra spectra, const Basis *basis, const double *least, double *sums,
                          uint32_t *counts);
// A plane of abundances for each material, and one of |residual| / |pixel|. No pixel is set aside.
void map_reference(Spectra spectra, const Basis *basis, float *maps);

typedef struct {
    enum { UNMIXED, FEW_CORNERS, DEPENDENT, ALL_LONE } outcome;
    size_t count;   // the materials; for the other outcomes, how many were independent
    uint32_t *lone; // the pixels that were set aside
    size_t lone_count;
    uint32_t corners[MAX_MATERIALS];  // the pixels that the materials started from, in raster order
    uint32_t averaged[MAX_MATERIALS]; // how many pixels each is the mean of
    float *spectra;
    float *maps; // as map_reference() leaves them
} Materials;

// PPI's votes for `unmix`: by the reference if that is the run's variant, and else by PPI's `fast`.
void vote_for_corners(Run *run, const Cube *cube, const Settings *settings, uint32_t *votes);

// `votes` are those of the whole cube. The settings serve to vote again without lone pixels.
Materials unmix(Run *run, const Cube *cube, const Settings *settings, const uint32_t *votes,
                size_t count);
void materials_free(const Materials *materials);

#endif
