// Chapter 3's ladders, with default flags. A method must read each pixel once.
#include "ch03_fractal.h"
#include "bench.h"

typedef struct {
    Method *method;
    Figure figure;
    Points expected;
} Case;

static bool attempt(Run *run, void *context) {
    Case *c = context;
    Points found = c->method(run, &c->figure);
    if (!run->step)
        c->expected = found;
    return same_points(&c->expected, &found);
}

static void bench_methods(const char *input, const Image *in) {
    Case c = {.figure = figure_of(*in)};
    double bytes = (double)(image_count(in) * pixel_size(in));
    for (size_t m = 0; m < COUNT(methods); m++) {
        c.method = methods[m].run;
        bench_ladder(
            &(Bench){methods[m].name, input, methods[m].ladder, bytes, "GB/s", attempt, &c});
    }
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    bench_images("carpet", sierpinski_carpet, bench_methods);
    return bench_finish();
}
