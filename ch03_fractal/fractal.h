// Chapter 3: the fractal dimension of a figure. Each method measures the figure at several sizes,
// and the dimension is the slope of log measure against log size.
#ifndef FRACTAL_H
#define FRACTAL_H

#include "pgm.h"
#include "run.h"

#include <math.h>

// --sizes takes MAX_GIVEN. The default sizes of `sliding` are more on a very long figure.
enum { MAX_SIZES = 128, MAX_GIVEN = 64 };

typedef struct {
    size_t count;
    uint32_t at[MAX_SIZES]; // rising, and all different
} Sizes;

typedef struct {
    Image image;
    uint32_t threshold; // a pixel >= this is light
    bool dark;          // the foreground is what is not light
    Sizes sizes;        // none, for the method's default
    bool has_centre;    // mass-radius
    uint32_t centre[2];
    uint32_t seeds; // cluster
} Figure;

// With an empty foreground there are no sizes.
typedef struct {
    uint64_t foreground; // pixels
    Sizes sizes;
    double measures[MAX_SIZES];
    uint32_t longer; // sliding: the longer side of the foreground's bounding box
} Points;

// The foreground of one row, as in kernels/include/figure.h.
typedef struct {
    uint64_t sum_x;
    uint32_t count, left, right, unused;
} Row;

// The whole foreground.
typedef struct {
    uint64_t count, sums[2]; // its pixels, and their x and y added up
    uint32_t width, height;  // of its bounding box
} Survey;

// A walk through the seeds, which lie evenly among the foreground pixels in raster order.
typedef struct {
    const Row *rows;
    uint64_t foreground, count;
    uint64_t next, y, above; // from 0: a seed, a row, and the foreground pixels above that row
} Seeds;

typedef struct {
    double slope, intercept, r2; // of natural logarithms
} Fit;

// first + extra, 2 * first + extra, 4 * first + extra, ... up to `limit`.
static inline Sizes doubling(uint64_t first, uint64_t extra, uint64_t limit) {
    Sizes sizes = {0};
    for (uint64_t power = first; power + extra <= limit; power *= 2)
        sizes.at[sizes.count++] = power + extra;
    return sizes;
}

// The sizes to measure at, given the sides of the foreground's bounding box.
static inline Sizes box_sizes(const Figure *figure, uint32_t width, uint32_t height) {
    if (figure->sizes.count)
        return figure->sizes;
    Sizes sizes = doubling(2, 0, MIN(width, height) / 4);
    return sizes.count >= 2 ? sizes : doubling(2, 0, MAX(width, height) / 4);
}

static inline Sizes mass_radius_sizes(const Figure *figure, uint32_t width, uint32_t height) {
    return figure->sizes.count ? figure->sizes : doubling(8, 1, MAX(width, height));
}

static inline Sizes cluster_sizes(const Figure *figure) {
    return figure->sizes.count ? figure->sizes : doubling(4, 1, 65);
}

// Four sizes for each doubling.
static inline Sizes sliding_sizes(const Figure *figure, uint32_t longer) {
    if (figure->sizes.count)
        return figure->sizes;
    Sizes sizes = {0};
    for (uint32_t k = 4, size; (size = (uint32_t)round(exp2(k / 4.0))) <= longer / 4; k++)
        if (sizes.count == 0 || size != sizes.at[sizes.count - 1])
            sizes.at[sizes.count++] = size;
    return sizes;
}

// How many seeds fit in 64 MiB and in one buffer, if each needs `room` numbers of 32 bits.
static inline size_t seed_batch(const Figure *figure, uint64_t room, size_t max_buffer) {
    if (room > SIZE_MAX / 4)
        fail("a cluster of that size needs more memory than a 32-bit host has");
    return MIN(MAX(MIN(64 << 20, max_buffer) / (4 * MAX(room, MAX_GIVEN)), 1), figure->seeds);
}

// The centroid's x and y are whole + part / count, so that distances can be compared exactly.
typedef struct {
    int64_t whole[2], part[2], count;
} Centroid;

static inline Centroid centroid_of(const uint64_t sums[2], uint64_t count) {
    count = MAX(count, 1); // an empty figure has no pixel to compare
    return (Centroid){{(int64_t)(sums[0] / count), (int64_t)(sums[1] / count)},
                      {(int64_t)(sums[0] % count), (int64_t)(sums[1] % count)},
                      (int64_t)count};
}

// Whether (x, y) is nearer to the centroid than (u, v). Their squared distances differ by
// whole - part / count. The second term is below 2^32, so a larger first term decides alone.
static inline bool is_nearer(const Centroid *c, int64_t x, int64_t y, int64_t u, int64_t v) {
    int64_t whole = (x - u) * (x + u - 2 * c->whole[0]) + (y - v) * (y + v - 2 * c->whole[1]);
    if (whole >= 1LL << 32 || whole <= -(1LL << 32))
        return whole < 0;
    return whole * c->count < 2 * ((x - u) * c->part[0] + (y - v) * c->part[1]);
}

// reference.c: sequential C
Points box_reference(const Figure *figure);
Points mass_radius_reference(const Figure *figure);
Points cluster_reference(const Figure *figure);
Points sliding_reference(const Figure *figure);

// host.c: the slides' design, on the device of `run`
Points box_original(Run *run, const Figure *figure);
Points mass_radius_original(Run *run, const Figure *figure);
Points cluster_original(Run *run, const Figure *figure);

// host.c: the host's share of the work, which the later steps use too
Fit fit_line(const Points *points);
Survey add_up_rows(const Row *rows, uint32_t height);
// Of the rows' foreground pixels (x[y], y), the row of the one nearest to the centroid.
uint32_t nearest_row(const Row *rows, uint32_t height, const uint32_t *x, const Survey *all);
// Lists up to `most` more seeds, each as its rank among the foreground of its row, and that row.
size_t next_seeds(Seeds *seeds, size_t most, uint32_t (*places)[2]);

#endif
