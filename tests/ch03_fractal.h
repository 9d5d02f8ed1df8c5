// What chapter 3's test and benchmark share.
#include "check.h"
#include "fractal.h"

static const struct {
    const char *name;
    const Step *ladder;
    Method *run;
} methods[] = {{"fractal box", box_ladder, box_counting},
               {"fractal mass-radius", mass_radius_ladder, mass_radius},
               {"fractal cluster", cluster_ladder, cluster_growing}};
enum { BOX, MASS_RADIUS, CLUSTER };

// With the program's default flags.
static inline Figure figure_of(Image image) {
    return (Figure){.image = image, .threshold = (image.maxval + 1) / 2, .seeds = 256};
}

static inline bool same_points(const Points *expected, const Points *found) {
    bool same = close_to((double)expected->foreground, (double)found->foreground, 0) &&
                close_to((double)expected->sizes.count, (double)found->sizes.count, 0);
    for (size_t i = 0; same && i < expected->sizes.count; i++)
        same = close_to(expected->sizes.at[i], found->sizes.at[i], 0) &&
               close_to(expected->measures[i], found->measures[i], 0);
    return same;
}
