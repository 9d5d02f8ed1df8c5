// The search of endmembers.c, by filter and refine: the device measures all the candidates in
// floats, and the host decides in double precision among the few that may be the farthest.
#include "endmembers.h"
#include "hull.h"
#include "passes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NONE SIZE_MAX

typedef struct {
    Passes *passes;
    const Cube *cube;
    const uint32_t *pixels;
    size_t count;
    float **spectra;     // of those that have been read
    uint32_t *shortlist; // room for all
    Hull hull;
    double *rows;
    float *origin;
    double longest; // of the candidates
} Search;

static const float *spectrum_of(const Search *s, size_t i) {
    if (!s->spectra[i]) {
        s->spectra[i] = allocate(s->cube->bands, sizeof(float));
        s->cube->read(s->cube->source, s->pixels[i], 1, s->spectra[i], s->cube->bands);
    }
    return s->spectra[i];
}

// The direction from the hull to the origin comes first, unless the origin lies in the hull.
static void project_on_hull(Search *s) {
    Hull *hull = &s->hull;
    size_t bands = hull->bands, count = hull->count;
    const double *down = hull_add(hull, s->origin);
    double height = -hull_along(hull, down, s->origin);
    hull->count--;
    bool is_above = fabs(height) > 1e-9 * s->longest;
    for (size_t b = 0; b < bands; b++)
        s->rows[b] = is_above ? down[b] : 0;
    memcpy(s->rows + bands, hull->directions, (count - 1) * bands * sizeof *s->rows);
    project_candidates(s->passes, s->rows, count, is_above ? height : 0);
}

// `lost` is the direction that the hull has lost since it was projected on, or NULL. So the faces
// of one simplex are all measured from one projection.
static const float *measure(Search *s, const double *lost, double *unit) {
    const Hull *hull = &s->hull;
    double components[MAX_MATERIALS] = {0};
    if (!lost)
        project_on_hull(s);
    for (size_t b = 0; lost && b < hull->bands; b++)
        for (size_t k = 0; k <= hull->count; k++)
            components[k] += lost[b] * s->rows[k * hull->bands + b];
    return measure_candidates(s->passes, components, lost ? -hull_along(hull, lost, s->origin) : 0,
                              unit);
}

// The farthest candidate from the hull, or NONE if no square is above `to_beat`. A tie goes to the
// first.
static size_t farthest(Search *s, const double *lost, double to_beat) {
    double unit;
    const float *distances = measure(s, lost, &unit);
    float error = (float)(2e-7 * (8 + sqrt((double)s->hull.bands)) * s->longest / unit), least = 0;
    size_t listed = 0, best = NONE;
    for (size_t i = 0; i < s->count; i++) {
        if (distances[i] >= least) {
            s->shortlist[listed++] = i;
            least = MAX(distances[i] - error, least);
        }
    }
    for (size_t n = 0; n < listed; n++) {
        size_t i = s->shortlist[n];
        double square = distances[i] >= least ? hull_square(&s->hull, spectrum_of(s, i)) : -1;
        if (square > to_beat) {
            to_beat = square;
            best = i;
        }
    }
    return best;
}

// The candidate farthest from a point, which the hull is left with.
static size_t farthest_from(Search *s, const float *point) {
    s->hull.count = 0;
    hull_add(&s->hull, point);
    size_t best = farthest(s, NULL, -1);
    if (best == NONE)
        fail("the kernels gave no candidate a distance; try --variant reference");
    return best;
}

static size_t grow_simplex(Search *s, const float *mean, size_t count, size_t *corners) {
    Hull *hull = &s->hull;
    s->longest = sqrt(hull_square(hull, spectrum_of(s, farthest_from(s, s->origin))));
    double noise = ROUNDING_SQUARE * s->longest * s->longest;
    size_t found = 0, best = farthest_from(s, mean);
    for (hull->count = 0; best != NONE; best = found < count ? farthest(s, NULL, noise) : NONE)
        hull_add(hull, spectrum_of(s, corners[found++] = best));

    for (size_t v = 0, settled = 1; found == count && settled < count; v = (v + 1) % count) {
        if (settled == 1) // the simplex is new
            project_on_hull(s);
        const double *lost = hull_drop_oldest(hull);
        best = farthest(s, lost, hull_square(hull, spectrum_of(s, corners[v])) + noise);
        settled = best == NONE ? settled + 1 : 1;
        corners[v] = best == NONE ? corners[v] : best;
        hull_add(hull, spectrum_of(s, corners[v]));
    }
    return found;
}

size_t pick_corners(Passes *passes, const Cube *cube, const uint32_t *candidates,
                    size_t candidate_count, size_t count, uint32_t *pixels) {
    if (candidate_count == 0)
        return 0;
    size_t bands = cube->bands, corners[MAX_MATERIALS];
    Search s = {passes,
                cube,
                candidates,
                candidate_count,
                .spectra = allocate(candidate_count, sizeof *s.spectra),
                .shortlist = allocate(candidate_count, sizeof *s.shortlist),
                .hull = hull_new(bands, count + 1),
                .rows = allocate(count * bands, sizeof *s.rows),
                .origin = allocate(2 * bands, sizeof *s.origin)};
    memset(s.spectra, 0, candidate_count * sizeof *s.spectra);
    memset(s.origin, 0, bands * sizeof *s.origin);
    float *mean = s.origin + bands;
    set_candidates(passes, candidates, candidate_count, mean);
    size_t found = grow_simplex(&s, mean, count, corners);
    for (size_t k = 0; k < found; k++)
        pixels[k] = candidates[corners[k]];
    sort_pixels(pixels, found);
    for (size_t i = 0; i < candidate_count; i++)
        free(s.spectra[i]);
    free(s.spectra);
    free(s.shortlist);
    hull_free(&s.hull);
    free(s.rows);
    free(s.origin);
    return found;
}
