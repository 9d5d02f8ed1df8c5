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

static void bitplane_3(Run *run, const Image *in, Image *out) {
    bitplane(run, in, 3, out);
}

static void bench_filters(const char *input, const Image *in) {
    Case c = {gauss, *in, image_new(in->width, in->height, in->maxval)};
    double bytes = 2.0 * (double)(image_count(in) * pixel_size(in));
    bench_ladder(&(Bench){"filters gauss", input, gauss_ladder, bytes, "GB/s", attempt, &c});
    c.filter = sobel;
    bench_ladder(&(Bench){"filters sobel", input, sobel_ladder, bytes, "GB/s", attempt, &c});
    c.filter = bitplane_3;
    bench_ladder(&(Bench){"filters bitplane", input, bitplane_ladder, bytes, "GB/s", attempt, &c});
    free(c.expected.pixels);
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    bench_images("random", noise_image, bench_filters);
    return bench_finish();
}
