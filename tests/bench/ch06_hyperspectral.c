// Chapter 6's ladder. With a window of 5 there are 40 different pairs a pixel, and every variant is
// credited with three operations for each band of each.
#include "ch06_hyperspectral.h"
#include "bench.h"

typedef struct {
    Cube cube;
    int32_t *expected;
} Case;

static bool attempt(Run *run, void *context) {
    Case *c = context;
    if (run->step)
        return elects(run, &c->cube, 5, c->expected);
    uint32_t *votes = allocate(cube_pixels(&c->cube), sizeof *votes);
    amee(run, &c->cube, 5, c->expected, votes);
    free(votes);
    return true;
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    uint32_t lines = bench_size(200, 614), samples = bench_size(200, 512), bands = 224;
    Case c = {cube_of(lines, samples, bands, scene_cube(lines, samples, bands))};
    c.expected = allocate(cube_pixels(&c.cube), sizeof *c.expected);
    char *input = format_text("%ux%ux%u window 5", lines, samples, bands);
    bench_ladder(&(Bench){"hyperspectral amee", input, amee_ladder,
                          40.0 * 3 * lines * samples * bands, "GFLOP/s", attempt, &c});
    free(input);
    free(c.expected);
    cube_free(&c.cube);
    return bench_finish();
}
