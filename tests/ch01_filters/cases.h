// What chapter 1's test and benchmark share.
#include "filters.h"
#include "trial.h"

#include <stdlib.h>

enum { GAUSS, SOBEL, BITPLANE };
static const struct {
    const char *name;
    const Step *ladder;
} commands[] = {{"filters gauss", gauss_ladder},
                {"filters sobel", sobel_ladder},
                {"filters bitplane", bitplane_ladder}};

typedef struct {
    int command;
    uint32_t bit;
    Image in, expected;
} Case;

static inline void apply(Run *run, const Case *c, Image *out) {
    if (c->command == BITPLANE)
        bitplane(run, &c->in, c->bit, out);
    else
        (c->command == GAUSS ? gauss : sobel)(run, &c->in, out);
}

static inline bool gives_expected(Run *run, const Case *c) {
    Image found = poisoned_image(&c->expected);
    apply(run, c, &found);
    bool right = same_image(&c->expected, &found);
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
