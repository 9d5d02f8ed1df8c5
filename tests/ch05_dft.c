// Chapter 5: every variant against transforms known in closed form, and the steps against the
// reference. The measure is the relative L2 error.
#include "ch05_dft.h"

#include <string.h>

static void test_step(const Step *step, const char *name, const Shape *shape, Direction direction,
                      const Complex *in, const Complex *expected) {
    check(transforms(new_run(step), shape, direction, in, expected), "%s %s: %s, %u x %u x %u",
          direction == FORWARD ? "forward" : "inverse", step ? step->name : "reference", name,
          shape->sides[0], shape->sides[1], shape->sides[2]);
}

static void test_signal(const char *name, const Shape *shape, Complex *in) {
    Complex *expected = allocate(shape_points(shape), sizeof *expected);
    for (int direction = FORWARD; direction <= INVERSE; direction += 2) {
        dft_reference(shape, direction, in, expected);
        for (const Step *step = dft_ladder; step->name; step++)
            test_step(step, name, shape, direction, in, expected);
    }
    free(expected);
    free(in);
}

static void test_random(Shape shape) {
    test_signal("random", &shape, random_signal(shape_points(&shape), shape.sides[0]));
}

// A plane wave has all its weight in one bin. Frequency 0 makes it a constant.
static void test_wave(Shape shape, const uint32_t frequency[3]) {
    size_t points = shape_points(&shape), bin = 0;
    Complex *wave = allocate(points, sizeof *wave), *spike = allocate(points, sizeof *spike);
    for (size_t i = 0; i < points; i++) {
        double turns = 0;
        for (size_t axis = shape.rank, rest = i; axis-- > 0; rest /= shape.sides[axis])
            turns += (double)(rest * frequency[axis] % shape.sides[axis]) / shape.sides[axis];
        wave[i] = (Complex){(float)cos(2 * M_PI * turns), (float)sin(2 * M_PI * turns)};
    }
    for (size_t axis = 0; axis < shape.rank; axis++)
        bin = bin * shape.sides[axis] + frequency[axis];
    memset(spike, 0, points * sizeof *spike);
    spike[bin].re = (float)points;

    bool direct = points <= 4096; // the direct sums of longer lines take too long
    const Step *step = direct ? NULL : dft_ladder + 1;
    do {
        test_step(step, "a wave", &shape, FORWARD, wave, spike);
        test_step(step, "a spike", &shape, INVERSE, spike, wave);
        step = step ? step + 1 : dft_ladder;
    } while (step->name);
    free(wave);
    free(spike);
}

int main(int argc, char **argv) {
    check_start(argc, argv);
    announce("forward and inverse", dft_ladder);
    test_step(NULL, "1 2 3 4", &(Shape){1, {4}}, FORWARD, (Complex[]){{1}, {2}, {3}, {4}},
              (Complex[]){{10, 0}, {-2, 2}, {-2, 0}, {-2, -2}});
    test_wave((Shape){1, {12}}, (uint32_t[]){5, 0, 0});
    test_wave((Shape){2, {6, 17}}, (uint32_t[]){0, 0, 0});
    test_wave((Shape){3, {3, 4, 5}}, (uint32_t[]){1, 3, 2});
    for (uint32_t length = 1; length <= (small ? 19 : 64); length++)
        test_random((Shape){1, {length}});
    const Shape shapes[] = {{2, {1, 1}},     {3, {1, 1, 1}},    {2, {1, 7}},       {2, {19, 6}},
                            {3, {2, 17, 3}}, {3, {5, 1, 4}},    {2, {64, 64}},     {2, {67, 101}},
                            {2, {143, 60}},  {3, {16, 16, 16}}, {3, {23, 19, 17}}, {1, {3564}},
                            {1, {4093}},     {1, {4096}}};
    for (size_t i = 0; i < (small ? 6 : COUNT(shapes)); i++)
        test_random(shapes[i]);
    device->shares_memory = false;
    test_random((Shape){2, {3, 23}});
    check_reset();

    if (!small) {
        test_wave((Shape){1, {1 << 20}}, (uint32_t[]){12345, 0, 0});
        test_wave((Shape){1, {65537}}, (uint32_t[]){60000, 0, 0});
        test_wave((Shape){2, {1001, 1009}}, (uint32_t[]){500, 3, 0});
        test_wave((Shape){3, {96, 100, 77}}, (uint32_t[]){95, 7, 38});
    }
    if (data_path("photos")) {
        Shape shape;
        Complex *photo = read_images(data_path("photos/coins.pgm"), false, &shape);
        test_signal("coins", &shape, photo);
    }
    return check_finish();
}
