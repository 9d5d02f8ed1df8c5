// Chapter 3: the references on figures of known dimension, then every step against them.
#include "cases.h"
#include "poison.h"

#include <math.h>
#include <stdlib.h>

static char *save(Names names, const void *context) {
    const Case *c = context;
    const Figure *figure = &c->figure;
    save_image(names.in, &figure->image);
    char flags[1024] = "", *end = flags;
    Sizes sizes = figure->sizes;
    if (measure(new_run(NULL), c->command, figure).sizes.count < 2) // the program needs two
        sizes = c->command == BOX ? (Sizes){2, {2, 4}} : (Sizes){2, {9, 17}};
    for (size_t i = 0; i < sizes.count; i++)
        end += sprintf(end, "%s%u", i ? "," : " --sizes ", sizes.at[i]);
    if (c->command == MASS_RADIUS && figure->has_centre)
        sprintf(end, " --centre %u,%u", figure->centre[0], figure->centre[1]);
    if (c->command == CLUSTER)
        sprintf(end, " --seeds %u", figure->seeds);
    return format_text("%s --threshold %u --foreground %s%s %s.pgm", commands[c->command].name,
                       figure->threshold, figure->dark ? "dark" : "light", flags, names.in);
}

static bool suits(const Step *step, const void *context) {
    const Case *c = context;
    size_t pixels = image_count(&c->figure.image);
    // `make test` gives a dark figure, which needs another build, only to the device's `fast`. It
    // also spares a summed-area table the large images, on which that takes seconds.
    if (!exhaustive && c->figure.dark)
        return step == ladder_fast(commands[c->command].ladder, device);
    if (!exhaustive && c->command == SLIDING && !step->fast_on)
        return pixels < 50000;
    // Only `fast` promises to take an image that is larger than a buffer. A summed-area table has
    // four bytes a pixel.
    return step->fast_on || pixels * (c->command == SLIDING ? 4 : 1) <= device->max_buffer;
}

static void use_method(TrialUse *use, int m, const char *name, const Figure *figure) {
    use((Trial){commands[m].ladder, image_count(&figure->image), attempt, save, &(Case){m, *figure},
                suits},
        "%s: %s, threshold %u, %s sizes", commands[m].name, name, figure->threshold,
        figure->sizes.count ? "given" : "default");
}

static void test_method(int m, const char *name, const Figure *figure) {
    use_method(try_steps, m, name, figure);
}

static void test_methods(const char *name, const Figure *figure) {
    for (int m = BOX; m <= SLIDING; m++)
        test_method(m, name, figure);
}

static void test_image(const char *name, const Image *image) {
    Figure figure = figure_of(*image);
    figure.seeds = small ? 2 : 40;
    figure.dark = !exhaustive && pixel_size(image) == 2; // one further build tests both
    test_methods(name, &figure);

    figure.threshold = image->maxval - image->maxval / 50; // few pixels, so that boxes are missed
    test_methods(name, &figure);
    figure.sizes = (Sizes){11, {1, 2, 3, 4, 6, 11, 22, 31, 33, 100, INT32_MAX}};
    test_method(BOX, name, &figure);
    test_method(SLIDING, name, &figure);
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
    device->is_cpu = false;
    test_methods("dark, in a GPU's work-groups", &figure);
    check_reset();

    device->max_buffer = image_count(&figure.image) / 2;
    test_methods("dark, in strips", &figure);
    device->max_buffer = image_count(&figure.image); // room for a mask, but not for padded rows
    device->shares_memory = false;
    if (!small) // whose buffers would be too small for one seed's search
        test_methods("dark, in strips, with a whole mask", &figure);
    check_reset();
    free(figure.image.pixels);
}

// The packed steps measure these transposed. In the second, four pixels are equally near to the
// centroid, and the first of them in raster order is not the first in the transposed order.
static void test_narrow(void) {
    Figure figure = figure_of(random_image(3, 70001, 65535, 3));
    figure.dark = true;
    test_methods("tall and narrow", &figure);
    figure.sizes = (Sizes){3, {3, 5, 4001}};
    figure.has_centre = true;
    figure.centre[0] = 2;
    figure.centre[1] = 69000;
    figure.seeds = 7;
    test_methods("tall and narrow, with flags", &figure);
    most_bytes = 0;
    for (int m = BOX; m <= CLUSTER; m++)
        measure(new_run(ladder_fast(commands[m].ladder, device)), m, &figure);
    check(most_bytes <= image_count(&figure.image), "a narrow image takes %zu bytes", most_bytes);
    free(figure.image.pixels);

    figure = figure_of(constant_image(5, 70001, 255, 0));
    const size_t places[][2] = {{2, 8}, {0, 10}, {4, 10}, {2, 12}, {1, 5}, {3, 15}};
    for (size_t i = 0; i < COUNT(places); i++)
        image_set(&figure.image, places[i][1] * 5 + places[i][0], 255);
    figure.sizes = (Sizes){2, {1, 7}};
    check(mass_radius_reference(&figure).measures[1] == 4, "reference: a tie for the centre");
    test_method(MASS_RADIUS, "a tie for the centre", &figure);
    free(figure.image.pixels);
}

// Distances whose squares, times the count, need more than 64 bits.
static void test_far_pixels(void) {
    const int64_t far = INT32_MAX - 1;
    Centroid c = centroid_of((uint64_t[]){far * (far / 2) + far / 2, 0}, far); // x = far / 2 + 0.5
    check(is_nearer(&c, far, 0, 0, 0) && !is_nearer(&c, 0, 0, far, 0), "the nearer of two ends");
    check(!is_nearer(&c, 1, 0, far, 0) && !is_nearer(&c, far, 0, 1, 0), "a tie of two ends");
    check(is_nearer(&c, far / 2, 0, 0, 0) && !is_nearer(&c, far, 0, far / 2, 0), "the middle");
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

static double dimension(int m, const Figure *figure) {
    Points points = measure(new_run(NULL), m, figure);
    return fabs(fit_line(&points).slope);
}

// `expected` is what the three definitions give with default flags, biases included.
static void known(const char *name, Image image, const double expected[3]) {
    Figure figure = figure_of(image);
    for (int m = BOX; m <= CLUSTER; m++)
        check(close_to(expected[m], dimension(m, &figure), 5e-4), "%s: %s", commands[m].name, name);
    test_methods(name, &figure);
    free(image.pixels);
}

static void exact(const char *name, int m, Image image, Sizes sizes, double expected) {
    Figure figure = figure_of(image);
    figure.sizes = sizes;
    check(close_to(expected, dimension(m, &figure), 5e-6), "%s: %s", commands[m].name, name);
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

// A corridor that turns at each end of the image, so that the search has a long and thin frontier.
static bool in_maze(int x, int y) {
    return x % 2 == 0 || y == (x % 4 == 1 ? 0 : 69);
}

// `frontier` keeps lists only for large sizes. A work-group takes several seeds in turn.
static void test_large_clusters(void) {
    Image images[] = {drawn(70, in_maze), random_image(small ? 67 : 701, small ? 9 : 333, 255, 2)};
    for (size_t i = small; i < COUNT(images); i++) {
        Figure figure = figure_of(images[i]);
        figure.sizes = (Sizes){5, {1, 5, 101, 259, i == 0 ? 9001 : 301}};
        figure.seeds = small ? 3 : 19;
        device->units = 1;
        test_method(CLUSTER, "large sizes", &figure);
        device->is_cpu = false;
        device->max_group = MIN(device->max_group, small ? 16 : 256);
        figure.seeds = small ? 5 : 19;
        if (exhaustive)
            test_method(CLUSTER, "large sizes, in a GPU's work-groups", &figure);
        check_reset();
    }
    free(images[0].pixels);
    free(images[1].pixels);
}

// Rows of several tiles, whose boxes the host joins within a word and across words.
static void test_wide_boxes(void) {
    Figure figure = figure_of(random_image(10301, 453, 65535, 4));
    figure.sizes = (Sizes){10, {1, 16, 32, 64, 128, 512, 2048, 4096, 8192, 16384}};
    for (uint32_t rare = 1; rare <= 64; rare *= 8) {
        figure.threshold = 65536 - rare;
        test_method(BOX, "scattered pixels", &figure);
    }
    free(figure.image.pixels);
}

// So long a figure has more default sizes than --sizes takes, and counts of more than 32 bits.
static void test_long_figure(void) {
    Figure figure = figure_of(random_image(600001, 2, 255, 6));
    figure.threshold = 255;
    test_method(SLIDING, "a long figure", &figure);
    free(figure.image.pixels);
}

static void time_kernel(void) {
    Figure figure = figure_of(sierpinski_carpet(4096, 4096));
    for (int m = BOX; m <= SLIDING; m++)
        use_method(time_steps, m, "carpet 4096 x 4096", &figure);
    free(figure.image.pixels);
}

// The case of the GPU model, which it scales up to the benchmark's.
static int model_kernel(void) {
    enum { FULL = 16384 };
    for (Scaling pixels = {256 * 256, 4, (double)FULL * FULL, 1}; grow(&pixels);) {
        size_t side = (size_t)sqrt((double)pixels.size);
        Figure figure = figure_of(image_new(side, side, 255));
        for (size_t i = 0; i < pixels.size; i++) { // a miniature, which has the same large holes
            size_t x = i % side * (FULL / side), y = i / side * (FULL / side);
            while (x && y && (x % 3 != 1 || y % 3 != 1))
                x /= 3, y /= 3;
            image_set(&figure.image, i, x && y ? 0 : 255);
        }
        figure.seeds = 16; // the benchmark's 256 run side by side
        for (int m = BOX; m <= SLIDING; m++)
            use_method(try_steps, m, "for the carpet of 16384 x 16384", &figure);
        free(figure.image.pixels);
    }
    return check_finish();
}

int main(int argc, char **argv) {
    check_start(argc, argv);
    if (is_modelled())
        return model_kernel();
    for (int m = BOX; m <= SLIDING; m++)
        announce(commands[m].name, commands[m].ladder);
    for_each_image(test_image);
    test_bounding_box();
    if (exhaustive)
        test_dark_and_strips();
    test_large_clusters();
    if (small)
        return check_finish();

    test_known_dimensions();
    if (exhaustive)
        test_wide_boxes();
    test_long_figure();
    test_narrow();
    test_far_pixels();
    if (for_checker())
        time_kernel();
    else
        test_sliding();
    return check_finish();
}
