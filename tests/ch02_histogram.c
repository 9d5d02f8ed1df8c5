// Chapter 2: the references against values that follow from the formulas, then every step.
#include "check.h"
#include "histogram.h"

#include <stdlib.h>
#include <string.h>

static bool equalizes(const Step *step, const Image *in, Formula formula, const Image *expected) {
    Image found = poisoned_image(expected);
    equalize(new_run(step), in, formula, &found);
    bool same = same_image(expected, &found);
    free(found.pixels);
    return same;
}

static bool counts(const Step *step, const Image *in, const uint32_t *expected) {
    size_t bytes = (in->maxval + 1) * sizeof *expected;
    uint32_t *found = allocate(bytes, 1);
    poison(found, bytes);
    count_levels(new_run(step), in, found);
    bool same = memcmp(expected, found, bytes) == 0;
    free(found);
    return same;
}

static void known(const char *name, Formula formula, uint32_t maxval, const uint32_t input[4],
                  const uint32_t output[4]) {
    Image in = image_of(2, 2, maxval, input), expected = image_of(2, 2, maxval, output);
    check(equalizes(NULL, &in, formula, &expected), "reference: %s", name);
    free(in.pixels);
    free(expected.pixels);
}

static void test_references(void) {
    const uint32_t with_black[] = {0, 1, 2, 3}, without[] = {5, 6, 7, 8}, grey[] = {9, 9, 9, 9};
    const uint32_t black[] = {0, 0, 0, 0}, thirds[] = {0, 85, 170, 255};
    known("four levels spread", FORMULA_ORIGINAL, 255, with_black, thirds);
    known("no pixel is 0", FORMULA_ORIGINAL, 255, without, (uint32_t[]){63, 127, 191, 255});
    known("16 bits", FORMULA_ORIGINAL, 65535, without, (uint32_t[]){16383, 32767, 49151, 65535});
    known("black stays", FORMULA_ORIGINAL, 255, black, black);
    known("grey turns white", FORMULA_ORIGINAL, 255, grey, (uint32_t[]){255, 255, 255, 255});
    known("cdf-min reaches black", FORMULA_CDF_MIN, 255, without, thirds);
    known("cdf-min leaves grey", FORMULA_CDF_MIN, 255, grey, grey);
    known("cdf-min rounds halves up", FORMULA_CDF_MIN, 255, (uint32_t[]){4, 4, 5, 6},
          (uint32_t[]){0, 0, 128, 255});

    Image in = image_of(5, 1, 3, (uint32_t[]){3, 1, 1, 0, 3});
    check(counts(NULL, &in, (uint32_t[]){1, 3, 3, 5}), "reference: cumulative counts");
    free(in.pixels);
}

// `original` reads every pixel once a level. Past this many reads it would take seconds.
static bool too_slow(const Step *step, const Image *in) {
    double reads = (double)image_count(in) * in->maxval;
    return step == histogram_ladder && reads > (small ? 5e4 : 2e9);
}

static void test_steps(const char *name, const Image *in) {
    if (small && in->maxval > 4095) // the maxvals 256 and 4095 take the same 16-bit paths
        return;
    uint32_t *cumulative = allocate(in->maxval + 1, sizeof *cumulative);
    count_reference(in, cumulative);
    Image expected = image_new(in->width, in->height, in->maxval);
    for (Formula formula = FORMULA_ORIGINAL; formula <= FORMULA_CDF_MIN; formula++) {
        equalize_reference(in, formula, &expected);
        for (const Step *step = histogram_ladder; step->name; step++) {
            if (too_slow(step, in))
                continue;
            check(equalizes(step, in, formula, &expected), "equalize %s, formula %d: %s",
                  step->name, formula, name);
            if (formula == FORMULA_ORIGINAL)
                check(counts(step, in, cumulative), "count %s: %s", step->name, name);
        }
    }
    free(expected.pixels);
    free(cumulative);
}

static void test_strips(void) {
    Image in = random_image(small ? 211 : 1201, small ? 41 : 1009, small ? 255 : 1000, 3);
    device->shares_memory = false;
    test_steps("copied to the device", &in);
    device->max_buffer = 500001;
    if (!small)
        test_steps("in strips", &in);
    check_reset();
    free(in.pixels);
}

// Stripes with a stray pixel at every place in a block of 32. `pairs` takes the plain blocks whole,
// and its byte counters wrap round on the others.
static void test_nearly_flat(uint32_t maxval) {
    Image in = image_new(small ? 301 : 1201, small ? 41 : 409, maxval);
    for (size_t i = 0; i < image_count(&in); i++)
        image_set(&in, i, i % 67 == 0 ? 1 : i % 2 && i > image_count(&in) / 2 ? 3 : maxval);
    test_steps("nearly flat", &in);
    free(in.pixels);
}

// The slides' product overflows 32 bits from 2^32 / maxval pixels on.
static void test_overflow(void) {
    Image in = constant_image(300, 300, 65535, 7),
          expected = constant_image(300, 300, 65535, 65535);
    image_set(&in, 0, 0);
    image_set(&expected, 0, 0);
    check(equalizes(NULL, &in, FORMULA_ORIGINAL, &expected), "reference: 64-bit product");
    for (const Step *step = histogram_ladder; step->name; step++)
        check(equalizes(step, &in, FORMULA_ORIGINAL, &expected), "%s: 64-bit product", step->name);
    free(in.pixels);
    free(expected.pixels);
}

int main(int argc, char **argv) {
    check_start(argc, argv);
    announce("equalize and count", histogram_ladder);
    test_references();
    for_each_image(test_steps);
    test_strips();
    test_nearly_flat(255);
    if (!small)
        test_nearly_flat(1000);
    if (!small)
        test_overflow();
    return check_finish();
}
