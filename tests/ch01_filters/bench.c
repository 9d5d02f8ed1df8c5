// Chapter 1's ladders. A filter must read and write each pixel once.
#include "bench.h"
#include "cases.h"

static void bench_filters(const char *input, const Image *in) {
    Case c = {GAUSS, 3, *in, image_new(in->width, in->height, in->maxval)};
    double bytes = 2.0 * (double)(image_count(in) * pixel_size(in));
    for (; c.command <= BITPLANE; c.command++)
        bench_ladder(&(Bench){commands[c.command].name, input, commands[c.command].ladder, bytes,
                              "GB/s", attempt, &c});
    free(c.expected.pixels);
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    bench_images("random", noise_image, bench_filters);
    return bench_finish();
}
