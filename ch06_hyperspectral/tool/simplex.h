// Barycentric coordinates, and the lone corners that they show.
#ifndef SIMPLEX_H
#define SIMPLEX_H

#include "unmix.h"

// The spectra of some pixels, one after the other. free() them.
float *read_spectra(const Cube *cube, const uint32_t *pixels, size_t count);

Simplex simplex_new(const float *corners, size_t count, size_t bands); // of two or more
void simplex_free(const Simplex *simplex);

// Gives notice of the lone ones among these pixels, whose spectra are `corners`.
void name_lone_corners(const Cube *cube, const uint32_t *pixels, const float *corners,
                       size_t count);

#endif
