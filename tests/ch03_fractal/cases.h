// What chapter 3's test and benchmark share.
#include "methods.h"
#include "trial.h"

static const struct {
    const char *name;
    const Ladder *ladder;
} commands[] = {{"fractal box", &box_ladder},
                {"fractal mass-radius", &mass_radius_ladder},
                {"fractal cluster", &cluster_ladder},
                {"fractal sliding", &sliding_ladder}};

// With the program's default flags.
static inline Figure figure_of(Image image) {
    return (Figure){.image = image, .threshold = (image.maxval + 1) / 2, .seeds = 256};
}

static inline bool same_points(const Points *expected, const Points *found) {
    if (expected->foreground != found->foreground)
        return mismatch("foreground pixels: expected %.0f, found %.0f",
                        (double)expected->foreground, (double)found->foreground);
    if (expected->sizes.count != found->sizes.count)
        return mismatch("default sizes, which follow the bounding box: expected %zu, found %zu",
                        expected->sizes.count, found->sizes.count);
    if (expected->longer != found->longer)
        return mismatch("the bounding box's longer side: expected %u, found %u", expected->longer,
                        found->longer);
    for (size_t i = 0; i < expected->sizes.count; i++)
        if (expected->sizes.at[i] != found->sizes.at[i] ||
            expected->measures[i] != found->measures[i])
            return mismatch("the measure at size %u: expected %.15g, found %.15g",
                            expected->sizes.at[i], expected->measures[i], found->measures[i]);
    return true;
}

typedef struct {
    int command;
    Figure figure;
    Points expected;
} Case;

static inline bool attempt(Run *run, void *context) {
    Case *c = context;
    Points found = measure(run, c->command, &c->figure);
    if (!run->step)
        c->expected = found;
    size_t count = c->expected.sizes.count;
    Grid sizes = {count ? "sizes" : NULL, CELL_U32, c->expected.sizes.at, count, 1};
    return same_points(&c->expected, &found) ||
           show_grids((Grid[]){image_grid("input", &c->figure.image), sizes, {0}},
                      (Grid){"expected measures", CELL_F64, c->expected.measures, count, 1},
                      found.measures);
}

void test_sliding(void); // in a file of its own
