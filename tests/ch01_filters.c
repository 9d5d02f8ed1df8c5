// Chapter 1: the references against values that follow from the definitions, then every step.
#include "check.h"
#include "filters.h"

#include <stdlib.h>

typedef void Filter(Run *run, const Image *in, Image *out);

// Different images try different bits, from 0 to the highest.
static void some_bitplane(Run *run, const Image *in, Image *out) {
    bitplane(run, in, in->height % (32 - __builtin_clz(in->maxval)), out);
}

static const struct {
    const char *name;
    const Step *ladder;
    Filter *filter;
} commands[] = {{"gauss", gauss_ladder, gauss},
                {"sobel", sobel_ladder, sobel},
                {"bitplane", bitplane_ladder, some_bitplane}};

static bool gives(Filter *filter, const Step *step, const Image *in, const Image *expected) {
    Image found = poisoned_image(expected);
    filter(new_run(step), in, &found);
    bool same = same_image(expected, &found);
    free(found.pixels);
    return same;
}

static void known(const char *name, Filter *filter, uint32_t width, uint32_t height,
                  uint32_t maxval, const uint32_t *input, const uint32_t *output) {
    Image in = image_of(width, height, maxval, input);
    Image expected = image_of(width, height, maxval, output);
    check(gives(filter, NULL, &in, &expected), "reference: %s", name);
    free(in.pixels);
    free(expected.pixels);
}

static void test_references(void) {
    const uint32_t dot[] = {0, 0, 0, 0, 16, 0, 0, 0, 0};
    known("a dot blurs into the weights", gauss, 3, 3, 255, dot,
          (uint32_t[]){1, 2, 1, 2, 4, 2, 1, 2, 1});
    known("a corner repeats beyond the border", gauss, 2, 2, 255, (uint32_t[]){16, 0, 0, 0},
          (uint32_t[]){9, 3, 3, 1});
    known("halves round up", gauss, 2, 1, 255, (uint32_t[]){2, 0}, (uint32_t[]){2, 1});
    known("16 bits do not overflow", gauss, 2, 1, 65535, (uint32_t[]){65535, 65531},
          (uint32_t[]){65534, 65532});
    known("a dot's edges: 32 beside it, 16 * sqrt(2) at its corners", sobel, 3, 3, 255, dot,
          (uint32_t[]){23, 32, 23, 32, 0, 32, 23, 32, 23});
    known("slopes of 3 and 4 give 5", sobel, 2, 2, 255, (uint32_t[]){0, 3, 4, 7},
          (uint32_t[]){20, 20, 20, 20});
    known("edges stop at maxval", sobel, 4, 1, 1000, (uint32_t[]){0, 0, 900, 900},
          (uint32_t[]){0, 1000, 1000, 0});
    known("bit 1", some_bitplane, 4, 1, 9, (uint32_t[]){1, 2, 7, 9}, (uint32_t[]){0, 9, 9, 0});
}

static void test_steps(const char *name, const Image *in) {
    for (size_t c = 0; c < COUNT(commands); c++) {
        Image expected = image_new(in->width, in->height, in->maxval);
        commands[c].filter(new_run(NULL), in, &expected);
        for (const Step *step = commands[c].ladder; step->name; step++)
            check(gives(commands[c].filter, step, in, &expected), "%s %s: %s", commands[c].name,
                  step->name, name);
        free(expected.pixels);
    }
}

// Random pixels saturate most edges. Gentle ones try the rounding of the square root instead.
static void test_rounding(void) {
    for (uint32_t maxval = 255; maxval <= 65535; maxval = maxval << 8 | 255) {
        Image in = random_image(1024, 512, maxval, 7);
        for (size_t i = 0; i < image_count(&in); i++)
            image_set(&in, i, image_get(&in, i) / 3);
        test_steps("gentle noise", &in);
        free(in.pixels);
    }
}

static void test_strips(void) {
    for (uint32_t maxval = 255; maxval <= 65535; maxval = maxval << 8 | 255) {
        Image in = random_image(21, 43, maxval, 3);
        device->shares_memory = false;
        test_steps("copied to the device", &in);
        device->max_buffer = 400 * pixel_size(&in);
        test_steps("in strips", &in);
        check_reset();
        free(in.pixels);
    }
}

// More rows of work-groups than the 65,535 that some GPUs' hardware launches at once.
static void test_tall(void) {
    Image in = random_image(2, 600011, 255, 1);
    test_steps("tall", &in);
    free(in.pixels);
}

int main(int argc, char **argv) {
    check_start(argc, argv);
    for (size_t c = 0; c < COUNT(commands); c++)
        announce(commands[c].name, commands[c].ladder);
    test_references();
    for_each_image(test_steps);
    test_strips();
    if (!small) {
        test_rounding();
        test_tall();
    }
    return check_finish();
}
