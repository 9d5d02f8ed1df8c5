// Chapter 3: the fractal dimension of a figure. Each method measures the figure at several sizes,
// and the dimension is the slope of log measure against log size.
#ifndef FRACTAL_H
#define FRACTAL_H

#include "pgm.h"
#include "run.h"

enum { MAX_SIZES = 64 };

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
} Points;

// Each runs the step that `run` names, which must be of its ladder.
typedef Points Method(Run *run, const Figure *figure);
Method box_counting, mass_radius, cluster_growing; // box.c, mass_radius.c, cluster.c
extern const Step box_ladder[], mass_radius_ladder[], cluster_ladder[];

// reference.c: sequential C
Points box_reference(const Figure *figure);
Points mass_radius_reference(const Figure *figure);
Points cluster_reference(const Figure *figure);

// dimension.c: the sizes to measure at, given the sides of the foreground's bounding box, and the
// line through the points
Sizes box_sizes(const Figure *figure, uint32_t width, uint32_t height);
Sizes mass_radius_sizes(const Figure *figure, uint32_t width, uint32_t height);
Sizes cluster_sizes(const Figure *figure);

// The pixel (x, y) is nearer to the centroid (sums / count) the smaller this is. It is the squared
// distance times `count`, less a constant, and so it is exact.
__extension__ typedef __int128 Remoteness;
Remoteness remoteness(uint64_t x, uint64_t y, const uint64_t sums[2], uint64_t count);

typedef struct {
    double slope, intercept, r2; // of natural logarithms
} Fit;
Fit fit_line(const Points *points);

// plot.c: the points and the line, as SVG
void plot_fit(FILE *file, const char *measure, const Points *points, Fit fit);

#endif
