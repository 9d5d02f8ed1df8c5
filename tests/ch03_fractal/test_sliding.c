// Chapter 3: `sliding` beside its definition, and on figures of known dimension.
#include "shapes.h"

#include <string.h>

// A copy of the image with black margins: `left`, `top`, and `after` to the right and below.
static Image with_margins(const Image *in, uint32_t left, uint32_t top, uint32_t after) {
    Image out = constant_image(left + in->width + after, top + in->height + after, 255, 0);
    for (size_t i = 0; i < image_count(in); i++)
        image_set(&out, (top + i / in->width) * out.width + left + i % in->width, image_get(in, i));
    return out;
}

// The mean of `box` over all the offsets of its grid, which is how the measure is defined.
static double mean_of_boxes(const Figure *figure, uint32_t side) {
    double sum = 0;
    for (uint32_t offset = 0; offset < side * side; offset++) {
        Figure moved = *figure;
        moved.image = with_margins(&figure->image, offset % side, offset / side, 0);
        moved.sizes = (Sizes){1, {side}};
        sum += box_reference(&moved).measures[0];
        free(moved.image.pixels);
    }
    return sum / (side * side);
}

static void test_definition(uint32_t width, uint32_t height) {
    Figure figure = figure_of(random_image(width, height, 255, width));
    image_set(&figure.image, 0, 255);
    figure.threshold = 235;
    figure.sizes = (Sizes){7, {1, 2, 3, 5, 8, 13, 24}};
    Points points = sliding_reference(&figure);
    for (size_t i = 0; i < points.sizes.count; i++)
        check(close_to(mean_of_boxes(&figure, points.sizes.at[i]), points.measures[i], 1e-12),
              "sliding reference: size %u on %u x %u", points.sizes.at[i], width, height);
    free(figure.image.pixels);
}

static void test_default_sizes(void) {
    const uint32_t expected[] = {2,  3,  4,  5,  6,  7,  8,  10, 11, 13,
                                 16, 19, 23, 27, 32, 38, 45, 54, 64};
    Sizes sizes = sliding_sizes(1, 256);
    check(sizes.count == COUNT(expected) && memcmp(sizes.at, expected, sizeof expected) == 0,
          "sliding: the sizes of 256 pixels");
    check(sliding_sizes(1, 255).count == COUNT(expected) - 1,
          "sliding: the sizes end at a quarter");
    check(sliding_sizes(1, INT32_MAX).count == 110, "sliding: the sizes of the longest figure");
}

// Points that lie exactly on a curve give back its dimension.
static void test_fit(void) {
    Points points = {.longer = 1000};
    points.sizes = sliding_sizes(1, points.longer);
    for (size_t i = 0; i < points.sizes.count; i++) {
        double s = points.sizes.at[i];
        points.measures[i] = exp(11 - 1.7 * log(s) - 0.8 / s + 2 * s / 1000 - 3 * s * s / 1e6);
    }
    Curve curve = fit_curve(&points);
    check(close_to(1.7, curve.dimension, 1e-9) && close_to(1, curve.r2, 1e-12),
          "sliding: an exact curve");
    check(close_to(log(points.measures[9]), curve_at(&curve, log(points.sizes.at[9])), 1e-9),
          "sliding: the curve goes through its points");
}

// One figure in three places: as drawn, mirrored, and with wider margins.
static void test_invariance(const Shape *shape) {
    Image images[] = {
        draw_shape(shape, (Pose){300, 45}), draw_shape(shape, (Pose){300, 45, 0, true}), {0}};
    images[2] = with_margins(&images[0], 45, 131, 32);
    double first = dimension_by(SLIDING, images);
    for (size_t i = 1; i < COUNT(images); i++) {
        check(dimension_by(SLIDING, &images[i]) == first, "sliding: %s, %s", shape->name,
              i == 1 ? "mirrored" : "with margins");
        free(images[i].pixels);
    }
    free(images[0].pixels);
}

void test_sliding(void) {
    test_definition(1, 1);
    test_definition(17, 1);
    test_definition(4, 19);
    test_definition(13, 11);
    test_default_sizes();
    test_fit();
    double mean = 0;
    for (size_t i = 0; i < COUNT(shapes); i++) {
        Error errors[2];
        errors_of(&shapes[i], 4, errors);
        mean += errors[1].mean;
        test_invariance(&shapes[i]);
    }
    mean /= (int)COUNT(shapes);
    check(mean <= 0.01, "sliding: the mean error on known figures is %.4f", mean);
}
