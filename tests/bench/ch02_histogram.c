// Chapter 2's ladder. Counting reads each pixel once; equalizing reads it twice and writes it once.
#include "bench.h"
#include "histogram.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Image in, expected;
    uint32_t cumulative[256];
} Case;

static bool attempt_equalize(Run *run, void *context) {
    Case *c = context;
    if (!run->step) {
        equalize(run, &c->in, FORMULA_ORIGINAL, &c->expected);
        return true;
    }
    Image found = poisoned_image(&c->expected);
    equalize(run, &c->in, FORMULA_ORIGINAL, &found);
    bool right = same_image(&c->expected, &found);
    free(found.pixels);
    return right;
}

static bool attempt_count(Run *run, void *context) {
    Case *c = context;
    uint32_t found[256] = {0};
    count_levels(run, &c->in, run->step ? found : c->cumulative);
    return !run->step || memcmp(c->cumulative, found, sizeof found) == 0;
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    uint32_t side = bench_size(8192, 16384);
    char *input = format_text("%ux%u 8-bit random", side, side);
    Case c = {random_image(side, side, 255, 1), image_new(side, side, 255)};
    double pixels = (double)side * side;
    bench_ladder(&(Bench){"histogram equalize", input, histogram_ladder, 3 * pixels, "GB/s",
                          attempt_equalize, &c});
    bench_ladder(
        &(Bench){"histogram count", input, histogram_ladder, pixels, "GB/s", attempt_count, &c});
    free(c.in.pixels);
    free(c.expected.pixels);
    free(input);
    return bench_finish();
}
