// Chapter 5's ladder. By custom, every variant is credited with an FFT's 5 N log2 N operations.
#include "bench.h"
#include "cases.h"

// task.out has the expected result. Only a filter's input is real.
static bool attempt(Run *run, void *context) {
    const Task *task = context;
    if (run->step)
        return task->out && gives_expected(run, *task, task->filter);
    run_task(run, *task);
    return true;
}

// With no `steps`, the whole ladder. Else the shape is too large for the reference, and the steps
// are compared with bins of `fast` that have been proven. For a filter, those get the reference's
// gains and then go the way back.
static void bench_shape(size_t rank, uint32_t side, const char *steps, const Filter *filter) {
    Shape shape = {rank, {side, side, side}};
    size_t points = shape_points(&shape);
    Complex *in = (filter ? real_signal : random_signal)(points, 1);
    Complex *bins = steps ? proven_bins(fast_run(), &shape, in) : allocate(points, sizeof *bins);
    Task task = {shape, FORWARD, in, bins, filter};
    if (filter && bins) {
        gain_reference(&shape, *filter, bins);
        task.out = result_of(fast_run(), (Task){shape, INVERSE, bins}, false);
        free(bins);
    }
    const char *command = filter ? "dft lowpass" : "dft forward";
    double work = 5 * (double)points * log2((double)points);
    Bench bench = {command, shape_text(&shape), &dft_ladder, work, "GFLOP/s", attempt, &task};
    if (steps)
        bench_steps(&bench, steps);
    else
        bench_ladder(&bench);
    free(in);
    free(task.out);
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
            Complex *bins = result_of(new_run(steps[s]), (Task){shape, FORWARD, in}, false);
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
        bench_shape(2, bench_size(slides_2d[i], slides_2d[i]), steps, NULL);
    for (size_t i = 0; i < COUNT(slides_3d); i++)
        bench_shape(3, bench_size(slides_3d[i], slides_3d[i]), steps, NULL);
    bench_shape(2, bench_size(2592, 2592), "fast", NULL);
    bench_shape(2, bench_size(8192, 8192), "fast", NULL);
    bench_shape(2, bench_size(4096, 4096),
                device->is_cpu ? "convolution real" : "bluestein hermitian", &(Filter){0.05});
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
    bench_shape(2, bench_size(512, 1024), NULL, NULL);
    bench_shape(2, bench_size(2048, 4096), ffts, NULL);
    bench_shape(2, bench_size(1536, 3564), ffts, NULL);
    bench_shape(3, bench_size(128, 256), ffts, NULL);
    bench_shape(2, bench_size(1021, 4093), ffts, NULL); // primes
    return bench_finish();
}
