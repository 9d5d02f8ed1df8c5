// Chapter 5: every variant against transforms known in closed form, small shapes against the
// reference, and large ones by sampled bins and the way back.
#include "ch05_dft.h"

#include <string.h>

// Which steps a case is for. `local` and `slices` are built for each length, which takes PoCL most
// of a second, so there they get only the cases for ALL or FFTS. A GPU and Oclgrind give them all.
typedef enum { ALL, FFTS, QUICK, QUICK_FFTS, FAST } Steps;

static bool is_among(const Step *step, Steps steps) {
    bool slow_build = device->is_cpu && !small &&
                      (strcmp(step->name, "local") == 0 || strcmp(step->name, "slices") == 0);
    if (steps == FAST)
        return step == ladder_fast(dft_ladder, device);
    return !(slow_build && (steps == QUICK || steps == QUICK_FFTS)) &&
           !(is_direct(step) && (steps == FFTS || steps == QUICK_FFTS));
}

#define FOR_STEPS(step, steps)                                                                     \
    for (const Step *(step) = dft_ladder; (step)->name; (step)++)                                  \
        if (is_among(step, steps))

static void test_step(const Step *step, const char *name, const Shape *shape, Direction direction,
                      const Complex *in, const Complex *expected) {
    check(transforms(new_run(step), shape, direction, in, expected), "%s %s: %s, %s",
          direction == FORWARD ? "forward" : "inverse", step ? step->name : "reference", name,
          shape_text(shape));
}

static void test_signal(Steps steps, const char *name, const Shape *shape, const Complex *in) {
    for (int direction = FORWARD; direction <= INVERSE; direction += 2) {
        Complex *expected = transformed(new_run(NULL), shape, direction, in);
        FOR_STEPS(step, steps)
            test_step(step, name, shape, direction, in, expected);
        free(expected);
    }
}

static void test_random(Steps steps, Shape shape) {
    Complex *in = random_signal(shape_points(&shape), shape.sides[0]);
    test_signal(steps, "random", &shape, in);
    free(in);
}

static void test_large(Steps steps, Shape shape) {
    Complex *in = random_signal(shape_points(&shape), shape.sides[0]);
    FOR_STEPS(step, steps) {
        Complex *bins = proven_bins(step, &shape, in);
        check(bins, "%s: there and back, %s", step->name, shape_text(&shape));
        free(bins);
    }
    free(in);
}

// A plane wave of so many cycles along each axis. *bin becomes the one bin that has all its weight.
static Complex *new_wave(const Shape *shape, const uint32_t cycles[3], size_t *bin) {
    Complex *wave = allocate(shape_points(shape), sizeof *wave);
    for (size_t i = 0; i < shape_points(shape); i++) {
        double turns = 0;
        for (size_t axis = shape->rank, rest = i; axis-- > 0; rest /= shape->sides[axis])
            turns += (double)(rest * cycles[axis] % shape->sides[axis]) / shape->sides[axis];
        wave[i] = (Complex){(float)cos(2 * M_PI * turns), (float)sin(2 * M_PI * turns)};
    }
    *bin = 0;
    for (size_t axis = 0; axis < shape->rank; axis++)
        *bin = *bin * shape->sides[axis] + cycles[axis];
    return wave;
}

static void test_wave(Steps steps, Shape shape, const uint32_t cycles[3]) {
    size_t points = shape_points(&shape), bin;
    Complex *wave = new_wave(&shape, cycles, &bin), *spike = allocate(points, sizeof *spike);
    memset(spike, 0, points * sizeof *spike);
    spike[bin].re = (float)points;
    check(cabs(exact_bin(&shape, wave, bin) / (double)points - 1) < 1e-7,
          "one exact bin of a wave");
    if (steps == ALL || steps == QUICK) {
        test_step(NULL, "a wave", &shape, FORWARD, wave, spike);
        test_step(NULL, "a spike", &shape, INVERSE, spike, wave);
    }
    FOR_STEPS(step, steps) {
        test_step(step, "a wave", &shape, FORWARD, wave, spike);
        test_step(step, "a spike", &shape, INVERSE, spike, wave);
    }
    free(wave);
    free(spike);
}

static void test_filter(const Step *step, const Shape *shape, Filter filter, const Complex *in,
                        const Complex *expected) {
    size_t points = shape_points(shape);
    Complex *found = allocate(points, sizeof *found);
    poison(found, points * sizeof *found);
    apply_filter(new_run(step), shape, filter, in, found);
    check(close_to(0, relative_error(expected, found, points), 2 * allowed_error(step, shape)),
          "%spass %s: %s", filter.high ? "high" : "low", step ? step->name : "reference",
          shape_text(shape));
    free(found);
}

// A filter only scales a wave. `frequency` is the wave's, in cycles a point.
static void test_filtered_wave(Steps steps, Shape shape, const uint32_t cycles[3],
                               double frequency) {
    size_t points = shape_points(&shape), bin;
    Complex *wave = new_wave(&shape, cycles, &bin), *expected = allocate(points, sizeof *expected);
    for (int high = 0; high <= 1; high++) {
        Filter filter = {0.25, high};
        double gain = fabs(high - exp(-frequency * frequency / (2 * 0.25 * 0.25)));
        for (size_t i = 0; i < points; i++)
            expected[i] = (Complex){(float)(wave[i].re * gain), (float)(wave[i].im * gain)};
        test_filter(NULL, &shape, filter, wave, expected);
        FOR_STEPS(step, steps)
            test_filter(step, &shape, filter, wave, expected);
    }
    free(wave);
    free(expected);
}

static void test_photo(const char *path) {
    Shape shape;
    uint32_t maxval;
    Complex *photo = read_images(path, &shape, &maxval);
    test_signal(QUICK_FFTS, path, &shape, photo);
    Complex *blurred = allocate(shape_points(&shape), sizeof *blurred);
    apply_filter(new_run(NULL), &shape, (Filter){0.05}, photo, blurred);
    test_filter(ladder_fast(dft_ladder, device), &shape, (Filter){0.05}, photo, blurred);
    free(blurred);
    free(photo);
}

// The most that `fast` holds beside its input and output, in buffers of their size.
static void test_work_buffers(Shape shape, int expected) {
    size_t points = shape_points(&shape);
    Complex *in = random_signal(points, 1);
    most_bytes = 0;
    free(transformed(new_run(ladder_fast(dft_ladder, device)), &shape, FORWARD, in));
    double buffers = (double)most_bytes / (double)(points * sizeof *in) - 2;
    check(buffers < expected + 0.1, "%s takes %.2f work buffers, expected %d", shape_text(&shape),
          buffers, expected);
    free(in);
}

static void test_small_devices(void) {
    device->shares_memory = false;
    test_random(QUICK, (Shape){2, {3, 23}});
    test_random(QUICK, (Shape){1, {1}});
    check_reset();
    device->max_group = 1;
    test_random(ALL, (Shape){2, {36, 2}});
    device->max_group = 12;
    test_random(QUICK, (Shape){2, {40, 36}});
    check_reset();
    device->max_local = 9 << 10; // the tile of the transpose, and little more
    test_random(FFTS, (Shape){2, {512, 4}});
    check_reset();
    device->max_buffer = sizeof(Complex) * 70 * 17; // so Bluestein's method takes several batches
    test_random(QUICK_FFTS, (Shape){2, {70, 17}});
    test_random(QUICK_FFTS, (Shape){2, {17, 70}});
    check_reset();
}

static void test_large_shapes(void) {
    device->max_local = MIN(device->max_local, 48 << 10); // as on a GPU
    test_large(FFTS, (Shape){2, {3564, 8}});
    test_large(FFTS, (Shape){1, {1 << 16}});
    check_reset();
    for (size_t i = 0; i < COUNT(slides_2d) + COUNT(slides_3d); i++) {
        uint32_t side = i < COUNT(slides_2d) ? slides_2d[i] : slides_3d[i - COUNT(slides_2d)];
        test_large(QUICK_FFTS, (Shape){2, {side, 24}});
        test_large(QUICK_FFTS, (Shape){2, {20, side}});
    }
    const Shape shapes[] = {{1, {65537}},      {1, {131071}},      {1, {44100}},
                            {1, {2 * 104729}}, {2, {100003, 2}},   {2, {1001, 1009}},
                            {2, {15015, 9}},   {3, {96, 100, 77}}, {3, {37, 211, 50}}};
    for (size_t i = 0; i < COUNT(shapes); i++)
        test_large(QUICK_FFTS, shapes[i]);
    test_wave(QUICK_FFTS, (Shape){1, {1 << 20}}, (uint32_t[]){12345, 0, 0});
    test_large(FAST, (Shape){2, {70000, 17}}); // a range higher than a GPU's 65,535 work-groups
    test_large(FAST, (Shape){1, {1 << 24}});
    test_large(FAST, (Shape){2, {3564, 3564}});
    test_large(FAST, (Shape){3, {192, 192, 192}});
    test_work_buffers((Shape){2, {1024, 1024}}, 0);
    test_work_buffers((Shape){1, {1 << 22}}, 1);
    test_work_buffers((Shape){2, {4093, 2048}}, 1);
}

int main(int argc, char **argv) {
    check_start(argc, argv);
    announce("all commands", dft_ladder);
    test_step(NULL, "1 2 3 4", &(Shape){1, {4}}, FORWARD, (Complex[]){{1}, {2}, {3}, {4}},
              (Complex[]){{10, 0}, {-2, 2}, {-2, 0}, {-2, -2}});
    test_wave(ALL, (Shape){3, {3, 4, 35}}, (uint32_t[]){1, 3, 20});
    test_wave(QUICK, (Shape){2, {6, 17}}, (uint32_t[]){0, 0, 0});
    test_filtered_wave(ALL, (Shape){3, {3, 4, 35}}, (uint32_t[]){2, 0, 7}, hypot(1 / 3.0, 0.2));
    test_filtered_wave(QUICK, (Shape){2, {10, 19}}, (uint32_t[]){7, 2, 0}, hypot(0.3, 2 / 19.0));
    test_filtered_wave(ALL, (Shape){2, {1, 1}}, (uint32_t[]){0, 0, 0}, 0);

    for (uint32_t length = 1; length <= 64; length++)
        test_random(small && length > 20 ? FAST : QUICK, (Shape){1, {length}});
    test_random(ALL, (Shape){2, {26, 17}});
    const Shape shapes[] = {{3, {1, 1, 1}},    {2, {1, 7}},     {3, {2, 17, 3}}, {3, {5, 1, 4}},
                            {2, {19, 33}},     {2, {64, 64}},   {2, {67, 101}},  {2, {143, 60}},
                            {3, {23, 19, 17}}, {3, {16, 9, 8}}, {1, {3564}},     {1, {4093}},
                            {1, {4096}}};
    for (size_t i = 0; i < (small ? 5 : COUNT(shapes)); i++)
        test_random(QUICK, shapes[i]);
    test_small_devices();
    if (!small)
        test_large_shapes();
    if (data_path("photos"))
        test_photo(data_path("photos/coins.pgm"));
    return check_finish();
}
