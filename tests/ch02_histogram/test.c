// Chapter 2: the references against values that follow from the formulas, then every step.
#include "cases.h"

static void known(const char *name, Formula formula, uint32_t maxval, const uint32_t input[4],
                  const uint32_t output[4]) {
    Image in = image_of(2, 2, maxval, input), expected = image_of(2, 2, maxval, output);
    Image found = poisoned_image(&expected);
    equalize_reference(&in, formula, &found);
    check(same_image(&expected, &found), "reference: %s", name);
    free(found.pixels);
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

    uint32_t n[4] = {9, 9, 9, 9};
    count_reference(&(Image){5, 1, 3, (uint8_t[]){3, 1, 1, 0, 3}}, n);
    check(n[0] == 1 && n[1] == 3 && n[2] == 3 && n[3] == 5, "reference: cumulative counts");
}

// `original` reads every pixel once a level. Past this many reads it would take seconds.
static bool quick_enough(const Step *step, const void *context) {
    const Image *in = &((const Case *)context)->in;
    return step != histogram_ladder.main_line ||
           (double)image_count(in) * in->maxval <= (small        ? 5e4
                                                    : exhaustive ? 2e9
                                                                 : 4e8);
}

static const char *const formulas[] = {"original", "cdf-min"};

static char *save_equalize(Names names, const void *context) {
    const Case *c = context;
    save_image(names.in, &c->in);
    return format_text("histogram equalize --formula %s %s.pgm %s.pgm", formulas[c->formula],
                       names.in, names.out);
}

static char *save_count(Names names, const void *context) {
    save_image(names.in, &((const Case *)context)->in);
    return format_text("histogram count %s.pgm", names.in);
}

// Tries both commands, and both formulas.
static void test_steps(const char *name, const Image *in) {
    if (small && in->maxval > 4095) // the maxvals 256 and 4095 take the same 16-bit paths
        return;
    if (!exhaustive && in->maxval > 255 && in->maxval < 65535) // each LEVELS costs a build a step
        return;
    Case c = {*in, image_new(in->width, in->height, in->maxval)};
    Trial trial = {&histogram_ladder, image_count(in), attempt_count, save_count, &c, quick_enough};
    try_steps(trial, "histogram count: %s", name);
    trial.attempt = attempt_equalize;
    trial.save = save_equalize;
    for (c.formula = FORMULA_ORIGINAL; c.formula <= FORMULA_CDF_MIN; c.formula++)
        try_steps(trial, "histogram equalize --formula %s: %s", formulas[c.formula], name);
    free(c.expected.pixels);
}

static void test_strips(uint32_t maxval) {
    Image in = random_image(small ? 211 : 1201, small ? 41 : 1009, maxval, 3);
    device->shares_memory = false;
    test_steps("copied to the device", &in);
    if (!small) {
        device->max_buffer = 500001;
        test_steps("in strips", &in);
        check_reset();
        device->max_buffer = 500001;
        test_steps("in strips, on the host's own arrays", &in);
    }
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

// Narrow counters that share a word overflow into each other.
static void test_carries(void) {
    Image in = random_image(1024, 300, 65535, 1);
    for (size_t i = 0; i < image_count(&in); i++)
        image_set(&in, i, image_get(&in, i) % 9 + 32764);
    test_steps("nine adjacent levels", &in);
    free(in.pixels);
}

// The slides' product overflows 32 bits from 2^32 / maxval pixels on.
static void test_overflow(void) {
    Case c = {constant_image(300, 300, 65535, 7), image_new(300, 300, 65535)};
    image_set(&c.in, 0, 0);
    equalize_reference(&c.in, c.formula, &c.expected);
    check(image_get(&c.expected, 0) == 0 && image_get(&c.expected, 1) == 65535,
          "reference: 64-bit product");
    try_steps((Trial){&histogram_ladder, image_count(&c.in), attempt_equalize, save_equalize, &c},
              "histogram equalize: one black pixel in 300 x 300, maxval 65535");
    free(c.in.pixels);
    free(c.expected.pixels);
}

// The counting alone, which is the exercise. A side of 4096 would make a grid-stride loop on a CPU
// miss the cache at every load, and that would hide the cost of the atomics.
static void time_kernel(void) {
    Case c = {random_image(4000, 4000, 255, 1)};
    time_steps((Trial){&histogram_ladder, image_count(&c.in), attempt_count, save_count, &c},
               "histogram count: random 4000 x 4000");
    free(c.in.pixels);
}

// The case of the GPU model, which it scales up to the benchmark's.
static int model_kernel(void) {
    for (Scaling rows = {1, 2, 16384 * 16, 1}; grow(&rows);) {
        Case c = {random_image(1024, rows.size, 255, 1), image_new(1024, rows.size, 255)};
        rows.result_bytes = image_count(&c.in);
        try_steps((Trial){&histogram_ladder, rows.size, attempt_equalize, save_equalize, &c},
                  "histogram equalize: random 16384 x 16384");
        free(c.in.pixels);
        free(c.expected.pixels);
    }
    return check_finish();
}

int main(int argc, char **argv) {
    check_start(argc, argv);
    if (is_modelled())
        return model_kernel();
    announce("histogram", &histogram_ladder);
    for_each_image(test_steps);
    test_strips(exhaustive && !small ? 1000 : 255);
    test_nearly_flat(255);
    if (small)
        return check_finish();

    test_nearly_flat(exhaustive ? 1000 : 65535);
    test_overflow();
    test_carries();
    if (for_checker())
        time_kernel();
    else
        test_references();
    return check_finish();
}
