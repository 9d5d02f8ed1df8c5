// What chapter 1's test and benchmark share.
#include "advanced.h"
#include "trial.h"

#include <stdlib.h>

static const struct {
    const char *name;
    const Ladder *ladder;
} commands[] = {{"filters gauss", &gauss_ladder},
                {"filters sobel", &sobel_ladder},
                {"filters bitplane", &bitplane_ladder}};

typedef struct {
    int command;
    uint32_t bit;
    Image in, expected;
} Case;

static inline void apply(Run *run, const Case *c, Image *out) {
    apply_filter(run, c->command, c->bit, &c->in, out);
}

static inline bool gives_expected(Run *run, const Case *c) {
    Image found = poisoned_image(&c->expected);
    apply(run, c, &found);
    bool right = same_result(&c->in, &c->expected, &found);
    free(found.pixels);
    return right;
}

static inline bool attempt(Run *run, void *context) {
    Case *c = context;
    if (run->step)
        return gives_expected(run, c);
    apply(run, c, &c->expected);
    return true;
}
