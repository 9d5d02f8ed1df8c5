// Chapter 3: the references on figures of known dimension, then every step against them.
#include "ch03_fractal.h"

#include <math.h>
#include <stdlib.h>

static void test_method(size_t m, const char *name, const Figure *figure) {
    Points expected = methods[m].run(new_run(NULL), figure);
    for (const Step *step = methods[m].ladder; step->name; step++) {
        Points found = methods[m].run(new_run(step), figure);
        check(same_points(&expected, &found), "%s %s: %s, threshold %u, %zu given sizes",
              methods[m].name, step->name, name, figure->threshold, figure->sizes.count);
    }
}

static void test_methods(const char *name, const Figure *figure) {
    for (size_t m = 0; m < COUNT(methods); m++)
        test_method(m, name, figure);
}

static void test_image(const char *name, const Image *image) {
    Figure figure = figure_of(*image);
    figure.seeds = small ? 2 : 40;
    test_methods(name, &figure);

    figure.threshold = image->maxval - image->maxval / 50; // few pixels, so that boxes are missed
    test_methods(name, &figure);
    figure.sizes = (Sizes){11, {1, 2, 3, 4, 6, 11, 22, 31, 33, 100, INT32_MAX}};
    test_method(BOX, name, &figure);
    figure.sizes = (Sizes){6, {1, 2, 8, 64, 1024, 1 << 30}};
    test_method(BOX, name, &figure);

    figure.threshold = image->maxval / 2;
    figure.has_centre = true;
    figure.centre[0] = image->width - 1;
    figure.centre[1] = image->height / 3;
    test_method(MASS_RADIUS, name, &figure);
    figure.sizes = (Sizes){4, {1, 3, 7, small || image_count(image) > 9000 ? 71 : INT32_MAX}};
    test_method(CLUSTER, name, &figure);
}

// A dark foreground must not take in what lies beyond the image's edge.
static void test_dark_and_strips(void) {
    Figure figure = figure_of(random_image(203, small ? 35 : 531, 255, 5));
    figure.dark = true;
    figure.threshold = 20;
    figure.seeds = small ? 5 : 256;
    device->shares_memory = false;
    test_methods("dark, copied to the device", &figure);

    device->max_buffer = image_count(&figure.image) / 2;
    for (size_t m = 0; m < COUNT(methods); m++) {
        Points expected = methods[m].run(new_run(NULL), &figure);
        for (const Step *step = methods[m].ladder; step->name; step++) {
            if (!step->fast_on)
                continue;
            Points found = methods[m].run(new_run(step), &figure);
            check(same_points(&expected, &found), "%s %s: in strips", methods[m].name, step->name);
        }
    }
    check_reset();
    free(figure.image.pixels);
}

static Image drawn(uint32_t side, bool (*inside)(int x, int y)) {
    Image image = image_new(side, side, 255);
    for (size_t i = 0; i < image_count(&image); i++)
        image_set(&image, i, inside((int)(i % side), (int)(i / side)) ? 255 : 0);
    return image;
}

static bool on_line(int x, int y) {
    (void)x;
    return y == 300;
}

static bool in_disc(int x, int y) {
    return (x - 512) * (x - 512) + (y - 512) * (y - 512) <= 512 * 512;
}

static bool in_vicsek(int x, int y) {
    for (int digit = 0; digit < 6; digit++, x /= 3, y /= 3)
        if (x % 3 != 1 && y % 3 != 1)
            return false;
    return true;
}

static double dimension(size_t m, const Figure *figure) {
    Points points = methods[m].run(new_run(NULL), figure);
    return fabs(fit_line(&points).slope);
}

// `expected` is what the three definitions give with default flags, biases included.
static void known(const char *name, Image image, const double expected[3]) {
    Figure figure = figure_of(image);
    for (size_t m = 0; m < COUNT(methods); m++)
        check(close_to(expected[m], dimension(m, &figure), 5e-4), "%s: %s", methods[m].name, name);
    test_methods(name, &figure);
    free(image.pixels);
}

static void exact(const char *name, size_t m, Image image, Sizes sizes, double expected) {
    Figure figure = figure_of(image);
    figure.sizes = sizes;
    check(close_to(expected, dimension(m, &figure), 5e-6), "%s: %s", methods[m].name, name);
    free(image.pixels);
}

static void test_known_dimensions(void) {
    known("triangle", sierpinski_triangle(1024), (double[]){1.585, 1.618, 1.463});
    known("carpet", sierpinski_carpet(729, 729), (double[]){1.869, 1.922, 1.865});
    known("disc", drawn(1025, in_disc), (double[]){1.934, 1.990, 1.989});
    known("line", drawn(1024, on_line), (double[]){1, 1, 0.994});
    known("Vicsek", drawn(729, in_vicsek), (double[]){1.393, 1.500, 1.313});

    Sizes threes = {4, {3, 9, 27, 81}};
    exact("triangle", BOX, sierpinski_triangle(512), (Sizes){4, {2, 4, 8, 16}}, log(3) / log(2));
    exact("the slides' sizes", BOX, sierpinski_triangle(512), (Sizes){4, {2, 4, 8, 11}}, 1.38754);
    exact("carpet", BOX, sierpinski_carpet(729, 729), threes, log(8) / log(3));
    exact("Vicsek", BOX, drawn(729, in_vicsek), threes, log(5) / log(3));
    exact("line", MASS_RADIUS, drawn(1024, on_line), threes, 1);
    exact("one pixel", CLUSTER, constant_image(1, 1, 255, 255), threes, 0);
}

// The default sizes follow the bounding box, and change where a side of it reaches a power of 2.
static void test_bounding_box(void) {
    for (uint32_t i = 0; i < (small ? 4 : 64); i++) {
        Figure figure = figure_of(constant_image(117, 101, 255, 0));
        uint32_t x = 3 + i / 4 * 3, y = 1 + i / 4 * 2, width = 63 + i % 2, height = 63 + i / 2 % 2;
        image_set(&figure.image, (y + height - 1) * 117 + x, 255);
        image_set(&figure.image, y * 117 + x + width - 1, 255);
        check(box_reference(&figure).sizes.count == (i % 4 == 3 ? 4 : 3),
              "reference: default sizes");
        test_method(BOX, "two corners", &figure);
        free(figure.image.pixels);
    }
}

int main(int argc, char **argv) {
    check_start(argc, argv);
    for (size_t m = 0; m < COUNT(methods); m++)
        announce(methods[m].name, methods[m].ladder);
    if (!small)
        test_known_dimensions();
    for_each_image(test_image);
    test_bounding_box();
    test_dark_and_strips();
    return check_finish();
}
