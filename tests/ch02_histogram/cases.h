// What chapter 2's test and benchmark share.
#include "advanced.h"
#include "trial.h"

#include <stdlib.h>

typedef struct {
    Image in, expected;
    Formula formula;
    uint32_t cumulative[65536]; // as expected
} Case;

// In both, the reference leaves the expected result in the case, and a step is compared with that.
static inline bool attempt_equalize(Run *run, void *context) {
    Case *c = context;
    if (!run->step) {
        equalize(run, &c->in, c->formula, &c->expected);
        return true;
    }
    Image found = poisoned_image(&c->expected);
    equalize(run, &c->in, c->formula, &found);
    bool right = same_result(&c->in, &c->expected, &found);
    free(found.pixels);
    return right;
}

static inline bool attempt_count(Run *run, void *context) {
    Case *c = context;
    static uint32_t of_step[65536];
    uint32_t *found = run->step ? of_step : c->cumulative;
    poison(found, (c->in.maxval + 1) * sizeof *found);
    count_levels(run, &c->in, found);
    for (uint32_t v = 0; v <= c->in.maxval; v++)
        if (found[v] != c->cumulative[v])
            return mismatch("pixels up to level %u: expected %u, found %u", v, c->cumulative[v],
                            found[v]) ||
                   show_grids((Grid[]){image_grid("input", &c->in), {0}},
                              (Grid){"expected pixels up to each level", CELL_U32, c->cumulative,
                                     c->in.maxval + 1, 1},
                              found);
    return true;
}
