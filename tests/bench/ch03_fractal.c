// Chapter 3's ladders, with default flags. A method must read each pixel once.
#include "ch03_fractal.h"
#include "bench.h"

#include <stdlib.h>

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

int main(int argc, char **argv) {
    bench_start(argc, argv);
    uint32_t side = bench_size(8192, 16384);
    char *input = format_text("%ux%u 8-bit carpet", side, side);
    Case c = {.figure = figure_of(sierpinski_carpet(side))};
    for (size_t m = 0; m < COUNT(methods); m++) {
        c.method = methods[m].run;
        bench_ladder(&(Bench){methods[m].name, input, methods[m].ladder, (double)side * side,
                              "GB/s", attempt, &c});
    }
    free(c.figure.image.pixels);
    free(input);
    return bench_finish();
}
