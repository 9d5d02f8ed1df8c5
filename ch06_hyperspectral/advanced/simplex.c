// Barycentric coordinates, and the lone corners that they show.
#include "hull.h"
#include "unmix.h"

#include <stdlib.h>
#include <string.h>

enum { READ_VALUES = 1 << 18 }; // at a time

// Three pixels make a material. But a corner that stands out in only one of many bands is most
// likely a hot pixel, and by chance several of those may share a band.
static uint32_t enough_near(const Cube *cube, const double *normal) {
    bool is_spike = false;
    for (size_t b = 0; cube->bands >= 20 && b < cube->bands; b++)
        is_spike |= normal[b] * normal[b] > 0.5;
    return is_spike ? MAX(MIN(cube_pixels(cube) / 100, 50), 3) : 3;
}

// A point's coordinate k is its height above the face opposite corner k, over that corner's own.
Simplex simplex_new(const Cube *cube, const float *corners, size_t count) {
    size_t bands = cube->bands;
    Simplex simplex = {count, allocate(count * bands, sizeof(double)),
                       allocate(count, sizeof(double)), allocate(count, sizeof(uint32_t))};
    Hull hull = hull_new(bands, count);
    for (size_t k = 0; k < count; k++)
        hull_add(&hull, corners + k * bands);
    for (size_t k = 0; k < count; k++) {
        const double *normal = hull_drop_oldest(&hull);
        double height = hull_along(&hull, normal, corners + k * bands);
        simplex.enough[k] = enough_near(cube, normal);
        simplex.offsets[k] = 0;
        for (size_t b = 0; b < bands; b++) {
            simplex.rows[k * bands + b] = normal[b] / height;
            simplex.offsets[k] -= normal[b] / height * hull.vertices[b];
        }
        hull_add(&hull, corners + k * bands);
    }
    hull_free(&hull);
    return simplex;
}

void simplex_free(const Simplex *simplex) {
    free(simplex->rows);
    free(simplex->offsets);
    free(simplex->enough);
}

// The reading ends as soon as every corner has enough pixels near it.
void name_lone_corners(const Cube *cube, const uint32_t *pixels, const float *corners,
                       size_t count) {
    size_t bands = cube->bands, total = cube_pixels(cube), first_lone = 0;
    Simplex simplex = simplex_new(cube, corners, count);
    uint32_t *near = memset(allocate(count, sizeof *near), 0, count * sizeof *near);
    float *values = allocate(READ_VALUES, sizeof *values);
    for (size_t done = 0, some; done < total && first_lone < count; done += some) {
        some = MIN(READ_VALUES / bands, total - done);
        cube->read(cube->source, done, some, values, bands);
        count_near_reference((Spectra){some, bands, values}, &simplex, near);
        while (first_lone < count && near[first_lone] >= simplex.enough[first_lone])
            first_lone++;
    }
    for (size_t k = first_lone; k < count; k++)
        if (near[k] < simplex.enough[k])
            notice("the endmember at line %u, sample %u is lone: fewer than %u pixels are half "
                   "made of it, so it may be corrupt or only noise; 'unmix' sets such pixels aside",
                   pixels[k] / cube->samples, pixels[k] % cube->samples, simplex.enough[k]);
    free(values);
    free(near);
    simplex_free(&simplex);
}
