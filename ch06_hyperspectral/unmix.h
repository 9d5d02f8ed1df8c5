// Unmixing: from the votes to the materials of a scene, and each pixel's share of them. It is not
// in the document. tool/materials.c has the recipe, which goes over the cube in four kinds of pass.
// unmix_reference.c has those passes in sequential C, and ladder/passes.c on a device.
#ifndef UNMIX_H
#define UNMIX_H

#include "hyperspectral.h"

enum { MAX_MATERIALS = 64 };
enum { ENOUGH_NEAR = 3 }; // a corner with fewer pixels near it is lone

// A pixel's barycentric coordinate k is its dot product with row k, plus offset k.
typedef struct {
    size_t count;
    double *rows, *offsets;
} Simplex;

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

// The spectra of a cube, or of a part of it.
typedef struct {
    size_t pixels, bands;
    const float *values;
    const uint8_t *aside; // 1 for each pixel that is set aside, or NULL for none
} Spectra;

// Each pass adds to its results, but for the last.
// Counts the pixels whose coordinate k is 0.5 or more, at least until there are ENOUGH_NEAR.
void count_near_reference(Spectra spectra, const Simplex *simplex, uint32_t *near);
void find_purest_reference(Spectra spectra, const Basis *basis, Purest *purest);
// Adds up and counts the pixels whose purity in k is least[k] or more.
void sum_purest_reference(Spectra spectra, const Basis *basis, const double *least, double *sums,
                          uint32_t *counts);
// A plane of abundances for each material, and one of |residual| / |pixel|. No pixel is set aside.
void map_reference(Spectra spectra, const Basis *basis, float *maps);

#endif
