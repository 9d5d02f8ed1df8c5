// Chapter 3: the fractal dimension of a figure. Each method measures the figure at several sizes,
// and the dimension is the slope of log measure against log size.
#ifndef FRACTAL_H
#define FRACTAL_H

#include "pgm.h"

// A user may give MAX_GIVEN sizes. The default sizes of a very long figure can be more.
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
    uint32_t longer;     // the longer side of their bounding box
    Sizes sizes;
    double measures[MAX_SIZES];
} Points;

typedef struct {
    double slope, intercept, r2; // of natural logarithms
} Fit;

Points box_reference(const Figure *figure);
Points mass_radius_reference(const Figure *figure);
Points cluster_reference(const Figure *figure);
Fit fit_line(const Points *points);

// host.c needs nothing below this line. The rest is what the references share with other hosts.

// The foreground of one row, as in kernels/include/figure.h.
typedef struct {
    uint64_t sum_x;
    uint32_t count, left, right, unused;
} Row;

// The whole foreground.
typedef struct {
    uint64_t count, sums[2];           // its pixels, and their x and y added up
    uint32_t left, top, right, bottom; // its outermost columns and rows
} Survey;

// Adds row y, which lies below all the rows that were added before.
static inline void survey_add(Survey *all, Row row, uint32_t y) {
    if (row.count == 0)
        return;
    all->left = all->count ? MIN(all->left, row.left) : row.left;
    all->top = all->count ? all->top : y;
    all->right = MAX(all->right, row.right);
    all->bottom = y;
    all->count += row.count;
    all->sums[0] += row.sum_x;
    all->sums[1] += (uint64_t)row.count * y;
}

typedef struct {
    size_t width, height;
    bool *at; // at[y * width + x] is true for the foreground. free() it
    Survey all;
} Binary;

Binary binarise_reference(const Figure *figure);

// A method's default sizes, given the sides of the foreground's bounding box.
typedef Sizes SizeRule(uint32_t width, uint32_t height);
SizeRule box_sizes, mass_radius_sizes, cluster_sizes;

// Points that are yet to be measured: at the figure's own sizes, or else at those of the rule.
Points choose_sizes(const Figure *figure, SizeRule *rule, Survey all);

// The centroid's x and y are whole + part / count, so that distances can be compared exactly.
typedef struct {
    int64_t whole[2], part[2], count;
} Centroid;

static inline Centroid centroid_of(const uint64_t sums[2], uint64_t count) {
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

#endif
