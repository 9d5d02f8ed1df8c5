// Chapter 3's ladders, with default flags. A method must read each pixel once.
#include "bench.h"
#include "cases.h"

static void bench_methods(const char *input, const Image *in) {
    double bytes = (double)(image_count(in) * pixel_size(in));
    for (Case c = {BOX, figure_of(*in)}; c.command <= CLUSTER; c.command++)
        bench_ladder(&(Bench){commands[c.command].name, input, commands[c.command].ladder, bytes,
                              "GB/s", attempt, &c});
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    bench_images("carpet", sierpinski_carpet, bench_methods);
    return bench_finish();
}
