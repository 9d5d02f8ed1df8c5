// Chapter 2's ladder. Counting reads each pixel once; equalizing reads it twice and writes it once.
#include "bench.h"
#include "histogram.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Image in, expected;
    uint32_t cumulative[65536];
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
    static uint32_t found[65536];
    size_t bytes = (c->in.maxval + 1) * sizeof *found;
    poison(found, bytes);
    count_levels(run, &c->in, run->step ? found : c->cumulative);
    return !run->step || memcmp(c->cumulative, found, bytes) == 0;
}

static void bench_histogram(const char *input, const Image *in) {
    Case c = {*in, image_new(in->width, in->height, in->maxval)};
    double bytes = (double)(image_count(in) * pixel_size(in));
    bench_ladder(&(Bench){"histogram equalize", input, histogram_ladder, 3 * bytes, "GB/s",
                          attempt_equalize, &c});
    bench_ladder(
        &(Bench){"histogram count", input, histogram_ladder, bytes, "GB/s", attempt_count, &c});
    free(c.expected.pixels);
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    bench_images("random", noise_image, bench_histogram);
    return bench_finish();
}
