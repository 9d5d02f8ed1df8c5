// Picks endmembers among the candidates, which are the pixels with votes. A simplex's volume is
// that of one face times the height above it. So the best vertex to add to some others is the
// candidate farthest from their affine hull, and that one search does all the work. It runs on the
// host, in double precision.
#include "endmembers.h"

#include "hull.h"

#include <stdlib.h>
#include <string.h>

enum { READ_VALUES = 1 << 20 }; // at a time
#define NONE SIZE_MAX

// KPPI votes for nearly every pixel, so the candidates may not all fit in memory. Then each search
// reads them again, batch by batch.
typedef struct {
    const Cube *cube;
    size_t count, room;
    const uint32_t *pixels; // of them all, in raster order
    double *squares;        // of their distances from the hull
    float *spectra;         // of the batch from candidate `held` on
    size_t held;
} Candidates;

static void hold(Candidates *all, size_t first) {
    const Cube *cube = all->cube;
    size_t bands = cube->bands, end = MIN(first + all->room, all->count);
    float *values = allocate(READ_VALUES, sizeof *values);
    for (size_t i = first; i < end;) {
        size_t start = all->pixels[i], last = i;
        while (last + 1 < end && all->pixels[last + 1] - start < READ_VALUES / bands)
            last++;
        cube->read(cube->source, start, all->pixels[last] + 1 - start, values, bands);
        for (; i <= last; i++)
            memcpy(all->spectra + (i - first) * bands, values + (all->pixels[i] - start) * bands,
                   bands * sizeof *values);
    }
    all->held = first;
    free(values);
}

static const float *spectrum_of(Candidates *all, size_t i) {
    if (i < all->held || i >= all->held + all->room)
        hold(all, i); // every search goes through them in order
    return all->spectra + (i - all->held) * all->cube->bands;
}

// Sets each candidate's square to that of its distance from a point. Returns the largest.
static double measure_from(Candidates *all, const double *point) {
    double largest = 0;
    for (size_t i = 0; i < all->count; i++) {
        const float *spectrum = spectrum_of(all, i);
        double square = 0;
        for (size_t b = 0; b < all->cube->bands; b++)
            square += (spectrum[b] - point[b]) * (spectrum[b] - point[b]);
        all->squares[i] = square;
        largest = MAX(largest, square);
    }
    return largest;
}

// Measures from the candidates' mean. Returns the largest square of their lengths.
static double start_at_mean(Candidates *all) {
    size_t bands = all->cube->bands;
    double *mean = memset(allocate(bands, sizeof *mean), 0, bands * sizeof *mean);
    double longest = measure_from(all, mean);
    for (size_t i = 0; i < all->count; i++) {
        const float *spectrum = spectrum_of(all, i);
        for (size_t b = 0; b < bands; b++)
            mean[b] += spectrum[b];
    }
    for (size_t b = 0; b < bands; b++)
        mean[b] /= (double)all->count;
    measure_from(all, mean);
    free(mean);
    return longest;
}

static double square_along(const Hull *hull, const double *direction, const float *point) {
    double along = hull_along(hull, direction, point);
    return along * along;
}

// By Pythagoras' theorem, a direction that the hull gains (-1) or loses (+1) changes each square by
// one term, whatever the number of vertices.
static void update_squares(Candidates *all, const Hull *hull, const double *normal, int sign) {
    for (size_t i = 0; i < all->count; i++)
        all->squares[i] += sign * square_along(hull, normal, spectrum_of(all, i));
}

// The farthest candidate, or NONE if no square is above `to_beat`. A tie goes to the lowest pixel
// index. `lost` is a direction that the hull has lost since the squares were updated, or NULL.
static size_t farthest(Candidates *all, const Hull *hull, const double *lost, double to_beat) {
    size_t best = NONE;
    for (size_t i = 0; i < all->count; i++) {
        double square = all->squares[i];
        if (lost)
            square += square_along(hull, lost, spectrum_of(all, i));
        if (square > to_beat) {
            to_beat = square;
            best = i;
        }
    }
    return best;
}

// Makes a candidate the hull's newest vertex. `spectrum` and `pixel` get a copy of it.
static void take(Candidates *all, Hull *hull, size_t candidate, float *spectrum, uint32_t *pixel) {
    memcpy(spectrum, spectrum_of(all, candidate), hull->bands * sizeof *spectrum);
    *pixel = all->pixels[candidate];
    const double *normal = hull_add(hull, spectrum);
    if (normal)
        update_squares(all, hull, normal, -1);
    else
        measure_from(all, hull->vertices);
}

static size_t grow_simplex(Candidates *all, size_t count, uint32_t *pixels) {
    size_t bands = all->cube->bands, found = 0;
    Hull hull = hull_new(bands, count);
    float *spectra = allocate(count * bands, sizeof *spectra);
    double noise = ROUNDING_SQUARE * start_at_mean(all);
    for (; found < count; found++) {
        size_t best = farthest(all, &hull, NULL, found ? noise : -1);
        if (best == NONE)
            break;
        take(all, &hull, best, spectra + found * bands, pixels + found);
    }

    // Each change makes the volume grow, so this ends. The vertex that was set last is settled.
    for (size_t v = 0, settled = 1; found == count && settled < count; v = (v + 1) % count) {
        float *vertex = spectra + v * bands; // the hull's oldest
        const double *normal = hull_drop_oldest(&hull);
        size_t best = farthest(all, &hull, normal, square_along(&hull, normal, vertex) + noise);
        if (best == NONE || all->pixels[best] == pixels[v]) {
            hull_add(&hull, vertex); // the same hull again, so the squares still hold
            settled++;
        } else {
            update_squares(all, &hull, normal, +1);
            take(all, &hull, best, vertex, pixels + v);
            settled = 1;
        }
    }
    hull_free(&hull);
    free(spectra);
    return found;
}

float *read_spectra(const Cube *cube, const uint32_t *pixels, size_t count) {
    float *spectra = allocate(count * cube->bands, sizeof *spectra);
    for (size_t i = 0; i < count; i++)
        cube->read(cube->source, pixels[i], 1, spectra + i * cube->bands, cube->bands);
    return spectra;
}

static int ascending(const void *a, const void *b) {
    uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
    return (x > y) - (x < y);
}

void sort_pixels(uint32_t *pixels, size_t count) {
    qsort(pixels, count, sizeof *pixels, ascending);
}

size_t list_candidates(const Cube *cube, const uint32_t *votes, uint32_t *candidates) {
    size_t count = 0;
    for (size_t pixel = 0; pixel < cube_pixels(cube); pixel++)
        if (votes[pixel] > 0)
            candidates[count++] = pixel;
    return count;
}

size_t find_among(const Cube *cube, const uint32_t *candidates, size_t candidate_count,
                  size_t most_bytes, size_t count, uint32_t *pixels) {
    Candidates all = {cube, candidate_count, .pixels = candidates};
    size_t found = 0;
    if (all.count > 0) {
        all.room = MIN(MAX(most_bytes / sizeof(float) / cube->bands, 1), all.count);
        all.spectra = allocate(all.room * cube->bands, sizeof *all.spectra);
        all.squares = allocate(all.count, sizeof *all.squares);
        hold(&all, 0);
        found = grow_simplex(&all, count, pixels);
        sort_pixels(pixels, found);
    }
    free(all.squares);
    free(all.spectra);
    return found;
}

size_t find_endmembers(const Cube *cube, const uint32_t *votes, size_t most_bytes, size_t count,
                       uint32_t *pixels) {
    uint32_t *candidates = allocate(cube_pixels(cube), sizeof *candidates);
    size_t found = find_among(cube, candidates, list_candidates(cube, votes, candidates),
                              most_bytes, count, pixels);
    free(candidates);
    return found;
}
