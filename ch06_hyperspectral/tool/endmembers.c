// Picks endmembers among the candidates, which are the pixels with votes. A simplex's volume is
// that of one face times the height above it. So the best vertex to add to some others is the
// candidate farthest from their affine hull, and that one search does all the work. It runs on the
// host, in double precision.
#include "endmembers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { READ_VALUES = 1 << 20 }; // at a time

// KPPI votes for nearly every pixel, so the candidates may not all fit in memory. Then each search
// reads them again, batch by batch.
typedef struct {
    const Cube *cube;
    size_t count, room;
    uint32_t *pixels; // of them all, in raster order
    float *spectra;   // of the batch from candidate `held` on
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

// With four sums, the additions need not wait for each other.
static double dot(const double *a, const double *b, size_t count) {
    double sums[4] = {0};
    size_t i = 0;
    for (; i + 4 <= count; i += 4)
        for (size_t lane = 0; lane < 4; lane++)
            sums[lane] += a[i + lane] * b[i + lane];
    for (; i < count; i++)
        sums[0] += a[i] * b[i];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

// An affine hull: a point, and directions from it that are at right angles and of length 1.
typedef struct {
    size_t bands, directions;
    double *origin, *basis;
} Hull;

// Returns the room after the last direction, with the way from the origin to `point` in it.
static double *way_to(const Hull *hull, const float *point) {
    double *way = hull->basis + hull->directions * hull->bands;
    for (size_t b = 0; b < hull->bands; b++)
        way[b] = point[b] - hull->origin[b];
    return way;
}

// It gives up once the square is down to `enough`, which spares most candidates most directions.
static double distance_square(const Hull *hull, const float *point, double enough) {
    const double *way = way_to(hull, point);
    double square = dot(way, way, hull->bands);
    for (size_t d = 0; d < hull->directions && square > enough; d++) {
        double along = dot(way, hull->basis + d * hull->bands, hull->bands);
        square -= along * along;
    }
    return square;
}

// Gram and Schmidt's method. The second round takes out what rounding left in the first.
static void extend(Hull *hull, const float *point) {
    double *way = way_to(hull, point);
    for (size_t i = 0; i < 2 * hull->directions; i++) {
        const double *direction = hull->basis + i % hull->directions * hull->bands;
        double along = dot(way, direction, hull->bands);
        for (size_t b = 0; b < hull->bands; b++)
            way[b] -= along * direction[b];
    }
    double length = sqrt(dot(way, way, hull->bands));
    for (size_t b = 0; b < hull->bands; b++)
        way[b] /= length;
    hull->directions++;
}

// The hull of the first `count` vertices, but for number `without`.
static void span(Hull *hull, const float *vertices, size_t count, size_t without) {
    size_t first = without == 0;
    hull->directions = 0;
    for (size_t b = 0; b < hull->bands; b++)
        hull->origin[b] = vertices[first * hull->bands + b];
    for (size_t v = first + 1; v < count; v++)
        if (v != without)
            extend(hull, vertices + v * hull->bands);
}

// If the farthest candidate's square distance is above `to_beat`, it becomes the given vertex. A
// tie goes to the lowest pixel index.
static bool take_farthest(Candidates *all, const Hull *hull, double to_beat, float *vertex,
                          uint32_t *pixel) {
    bool taken = false;
    for (size_t i = 0; i < all->count; i++) {
        const float *spectrum = spectrum_of(all, i);
        double square = distance_square(hull, spectrum, to_beat);
        if (square > to_beat) {
            to_beat = square;
            memcpy(vertex, spectrum, hull->bands * sizeof *vertex);
            *pixel = all->pixels[i];
            taken = true;
        }
    }
    return taken;
}

// Makes the hull the candidates' mean alone. Returns the largest square of their lengths.
static double start_at_mean(Candidates *all, Hull *hull) {
    double longest = 0;
    memset(hull->origin, 0, hull->bands * sizeof *hull->origin);
    for (size_t i = 0; i < all->count; i++) {
        const float *spectrum = spectrum_of(all, i);
        double square = 0;
        for (size_t b = 0; b < hull->bands; b++) {
            hull->origin[b] += spectrum[b];
            square += (double)spectrum[b] * spectrum[b];
        }
        longest = MAX(longest, square);
    }
    for (size_t b = 0; b < hull->bands; b++)
        hull->origin[b] /= (double)all->count;
    return longest;
}

static size_t grow_simplex(Candidates *all, size_t count, uint32_t *pixels) {
    size_t bands = all->cube->bands, found = 1;
    Hull hull = {bands, 0, allocate(bands, sizeof(double)),
                 allocate(count * bands, sizeof(double))};
    float *vertices = allocate(count * bands, sizeof *vertices);
    // A distance below a millionth of the longest spectrum may be only the rounding of floats.
    double noise = 1e-12 * start_at_mean(all, &hull);
    take_farthest(all, &hull, -1, vertices, pixels);
    span(&hull, vertices, 1, SIZE_MAX);
    for (; found < count; found++) {
        if (!take_farthest(all, &hull, noise, vertices + found * bands, pixels + found))
            break;
        extend(&hull, vertices + found * bands);
    }

    // Each change makes the volume grow, so this ends. The vertex that was set last is settled.
    for (size_t v = 0, settled = 1; found == count && settled < count; v = (v + 1) % count) {
        span(&hull, vertices, count, v);
        double height = distance_square(&hull, vertices + v * bands, 0);
        bool changed = take_farthest(all, &hull, height + noise, vertices + v * bands, pixels + v);
        settled = changed ? 1 : settled + 1;
    }
    free(hull.origin);
    free(hull.basis);
    free(vertices);
    return found;
}

static int ascending(const void *a, const void *b) {
    uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
    return (x > y) - (x < y);
}

size_t find_endmembers(const Cube *cube, const uint32_t *votes, size_t most_bytes, size_t count,
                       uint32_t *pixels) {
    Candidates all = {cube, .pixels = allocate(cube_pixels(cube), sizeof *all.pixels)};
    for (size_t pixel = 0; pixel < cube_pixels(cube); pixel++)
        if (votes[pixel] > 0)
            all.pixels[all.count++] = pixel;
    size_t found = 0;
    if (all.count > 0) {
        all.room = MIN(MAX(most_bytes / sizeof(float) / cube->bands, 1), all.count);
        all.spectra = allocate(all.room * cube->bands, sizeof *all.spectra);
        hold(&all, 0);
        found = grow_simplex(&all, count, pixels);
        qsort(pixels, found, sizeof *pixels, ascending);
    }
    free(all.pixels);
    free(all.spectra);
    return found;
}
