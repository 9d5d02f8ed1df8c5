// Chapter 5's ladder. By custom, every variant is credited with an FFT's 5 N log2 N operations.
// The sizes are those at which the direct sums still finish in seconds.
#include "ch05_dft.h"
#include "bench.h"

typedef struct {
    Shape shape;
    Direction direction;
    Complex *in, *expected;
} Case;

static bool attempt(Run *run, void *context) {
    Case *c = context;
    if (run->step)
        return transforms(run, &c->shape, c->direction, c->in, c->expected);
    transform(run, &c->shape, c->direction, c->in, c->expected);
    return true;
}

static void bench_shape(Direction direction, size_t rank, uint32_t side) {
    Case c = {{rank, {side, side, side}}, direction};
    size_t points = shape_points(&c.shape);
    c.in = random_signal(points, 1);
    c.expected = allocate(points, sizeof *c.expected);
    char *input = format_text("%zuD of side %u", rank, side);
    bench_ladder(&(Bench){direction == FORWARD ? "dft forward" : "dft inverse", input, dft_ladder,
                          5 * (double)points * log2((double)points), "GFLOP/s", attempt, &c});
    free(input);
    free(c.in);
    free(c.expected);
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    bench_shape(FORWARD, 1, MIN(bench_size(4093, 4093), 4096));
    bench_shape(FORWARD, 2, bench_size(512, 1024));
    bench_shape(INVERSE, 2, bench_size(512, 1024));
    bench_shape(FORWARD, 3, bench_size(64, 128));
    return bench_finish();
}
