// Chapter 5 beside FFTW, VkFFT and cuFFT, at the slides' sizes and a few others.
#include "cases.h"
#include "compare.h"

static Shape shape;

// No reference could finish these sizes, so a proven result of `fast` stands in for it.
static void our_transform(Run *run, const Image *bytes, void *out) {
    if (run->step) {
        run_task(run, (Task){shape, FORWARD, bytes->pixels, out});
        return;
    }
    Complex *bins = proven_bins(fast_run(), &shape, bytes->pixels);
    if (!bins)
        fail("fast is wrong for %s", shape_text(&shape));
    memcpy(out, bins, image_count(bytes));
    free(bins);
}

static double error(const void *expected, const void *found) {
    return relative_error(expected, found, shape_points(&shape));
}

static const char *const libraries[] = {"FFTW", "VkFFT", "cuFFT"};
static double log_sums[COUNT(libraries)];
static int counted;

// On a GPU, a launch and a wait would hide the smaller sizes, so all candidates queue their calls.
static void compare_shape(size_t rank, uint32_t side, bool counts) {
    shape = (Shape){rank, {side, side, side}};
    size_t points = shape_points(&shape);
    Image bytes = {sizeof(Complex) * side, points / side, 255, random_signal(points, 1)};
    compare(&(Comparison){"fft", &dft_ladder, &bytes, our_transform, .input = shape_text(&shape),
                          .axes = (int)rank, .error = error, .queued = device->is_cpu ? 1 : 20,
                          .repeats = points > 1 << 23 ? 3 : 0});
    for (size_t i = 0; counts && i < COUNT(libraries); i++)
        log_sums[i] += log(compare_ratio(libraries[i]));
    counted += counts;
    free(bytes.pixels);
}

int main(int argc, char **argv) {
    compare_start(argc, argv);
    bool all = !device->is_cpu;
    for (size_t i = 0; i < COUNT(slides_2d); i++)
        compare_shape(2, slides_2d[i], all || slides_2d[i] == 1024 || slides_2d[i] == 2048);
    for (size_t i = 0; i < COUNT(slides_3d); i++)
        compare_shape(3, slides_3d[i], all || slides_3d[i] == 128);
    compare_shape(2, 4093, false);
    compare_shape(1, 1 << 20, false);
    compare_shape(1, 1 << 24, false);

    printf("\nTime / fast, as a geometric mean over %s, on %s\n",
           all ? "the slides' 14 sizes" : "1024x1024, 2048x2048 and 128x128x128", device->name);
    for (size_t i = 0; i < COUNT(libraries); i++)
        if (isfinite(log_sums[i]))
            printf("  %-8s %.2f\n", libraries[i], exp(log_sums[i] / counted));
    return compare_finish();
}
