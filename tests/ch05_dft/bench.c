// Chapter 5's ladder. By custom, every variant is credited with an FFT's 5 N log2 N operations.
#include "bench.h"
#include "cases.h"

typedef struct {
    Shape shape;
    Complex *in, *expected;
} Case;

static bool attempt(Run *run, void *context) {
    Case *c = context;
    if (run->step)
        return c->expected && transforms(run, &c->shape, FORWARD, c->in, c->expected);
    run_task(run, (Task){c->shape, FORWARD, c->in, c->expected});
    return true;
}

// With no `steps`, the whole ladder. Else the shape is too large for the reference, and the steps
// are compared with a result of `fast` that has been proven.
static void bench_shape(size_t rank, uint32_t side, const char *steps) {
    Case c = {{rank, {side, side, side}}};
    size_t points = shape_points(&c.shape);
    c.in = random_signal(points, 1);
    c.expected = steps ? proven_bins(new_run(ladder_fast(&dft_ladder, device)), &c.shape, c.in)
                       : allocate(points, sizeof *c.expected);
    Bench bench = {"dft forward",
                   shape_text(&c.shape),
                   &dft_ladder,
                   5 * (double)points * log2((double)points),
                   "GFLOP/s",
                   attempt,
                   &c};
    if (steps)
        bench_steps(&bench, steps);
    else
        bench_ladder(&bench);
    free(c.in);
    free(c.expected);
}

static const Filter blur = {0.05};

static bool attempt_blur(Run *run, void *context) {
    const Case *c = context;
    size_t points = shape_points(&c->shape);
    Complex *found = allocate(points, sizeof *found);
    poison(found, points * sizeof *found);
    run_real(run, (Task){c->shape, FORWARD, c->in, found, &blur});
    bool right = c->expected &&
                 close_points(c->expected, found, points, 2 * allowed_error(run->step, &c->shape));
    free(found);
    return right;
}

// The expected result comes from proven bins, the reference's gains, and the way back.
static void bench_lowpass(uint32_t side, const char *steps) {
    Case c = {{2, {side, side}}};
    size_t points = shape_points(&c.shape);
    const Step *fast = ladder_fast(&dft_ladder, device);
    c.in = real_signal(points, 1);
    Complex *bins = proven_bins(new_run(fast), &c.shape, c.in);
    if (bins) {
        gain_reference(&c.shape, blur, bins);
        c.expected = transformed(new_run(fast), &c.shape, INVERSE, bins);
    }
    bench_steps(&(Bench){"dft lowpass", shape_text(&c.shape), &dft_ladder,
                         5 * (double)points * log2((double)points), "GFLOP/s", attempt_blur, &c},
                steps);
    free(bins);
    free(c.in);
    free(c.expected);
}

static void print_errors(void) {
    static const uint32_t lengths[] = {16, 64, 256, 1024, 3564, 4093, 4096, 65536, 65537, 1 << 24};
    const Step *steps[] = {ladder_find(&dft_ladder, "original"), ladder_find(&dft_ladder, "table"),
                           ladder_fast(&dft_ladder, device), NULL};
    printf("\nRelative L2 error on noise, on %s\n  %8s %9s %9s %9s\n", device->name, "N",
           "original", "table", "fast");
    for (size_t i = 0; i < COUNT(lengths); i++) {
        Shape shape = {1, {lengths[i]}};
        Complex *in = random_signal(lengths[i], 1);
        printf("  %8u", lengths[i]);
        for (size_t s = 0; steps[s]; s++) {
            if (is_direct(steps[s]) && lengths[i] > 65536) {
                printf(" %9s", "");
                continue;
            }
            Complex *bins = transformed(new_run(steps[s]), &shape, FORWARD, in);
            printf(" %9.1e", sampled_error(&shape, in, bins));
            free(bins);
        }
        printf("\n");
        free(in);
    }
}

// The slides' tables, for which `original` takes a CPU an hour. Then two shapes ten times apart,
// and a filter.
static void sweep(void) {
    const char *steps = device->is_cpu ? "fast" : "original fast";
    for (size_t i = 0; i < COUNT(slides_2d); i++)
        bench_shape(2, bench_size(slides_2d[i], slides_2d[i]), steps);
    for (size_t i = 0; i < COUNT(slides_3d); i++)
        bench_shape(3, bench_size(slides_3d[i], slides_3d[i]), steps);
    bench_shape(2, bench_size(2592, 2592), "fast");
    bench_shape(2, bench_size(8192, 8192), "fast");
    bench_lowpass(bench_size(4096, 4096),
                  device->is_cpu ? "convolution real" : "bluestein hermitian");
    print_errors();
}

int main(int argc, char **argv) {
    if (bench_start(argc, argv)) {
        sweep();
        return bench_finish();
    }
    const char *ffts =
        "stockham tiled mixed strided fused local slices vectors prefetch planes convolution real "
        "split bluestein hermitian";
    bench_shape(2, bench_size(512, 1024), NULL);
    bench_shape(2, bench_size(2048, 4096), ffts);
    bench_shape(2, bench_size(1536, 3564), ffts);
    bench_shape(3, bench_size(128, 256), ffts);
    bench_shape(2, bench_size(1021, 4093), ffts); // primes
    return bench_finish();
}
