// Chapter 1's ladders. A filter must read and write each pixel once.
#include "bench.h"
#include "filters.h"

#include <stdlib.h>

typedef struct {
    void (*filter)(Run *run, const Image *in, Image *out);
    Image in, expected;
} Case;

static bool attempt(Run *run, void *context) {
    Case *c = context;
    if (!run->step) {
        c->filter(run, &c->in, &c->expected);
        return true;
    }
    Image found = poisoned_image(&c->expected);
    c->filter(run, &c->in, &found);
    bool right = same_image(&c->expected, &found);
    free(found.pixels);
    return right;
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    uint32_t side = bench_size(8192, 16384);
    char *input = format_text("%ux%u 8-bit random", side, side);
    Case c = {gauss, random_image(side, side, 255, 1), image_new(side, side, 255)};
    double bytes = 2.0 * side * side;
    bench_ladder(&(Bench){"filters gauss", input, gauss_ladder, bytes, "GB/s", attempt, &c});
    c.filter = sobel;
    bench_ladder(&(Bench){"filters sobel", input, sobel_ladder, bytes, "GB/s", attempt, &c});
    free(c.in.pixels);
    free(c.expected.pixels);
    free(input);
    return bench_finish();
}
