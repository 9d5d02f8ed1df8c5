// Chapter 1: the references against values that follow from the definitions, then every step.
#include "cases.h"

static void known(const char *name, int command, uint32_t width, uint32_t height, uint32_t maxval,
                  const uint32_t *input, const uint32_t *output) {
    Case c = {command, 1, image_of(width, height, maxval, input),
              image_of(width, height, maxval, output)};
    check(gives_expected(new_run(NULL), &c), "reference: %s", name);
    free(c.in.pixels);
    free(c.expected.pixels);
}

static void test_references(void) {
    const uint32_t dot[] = {0, 0, 0, 0, 16, 0, 0, 0, 0};
    known("a dot blurs into the weights", GAUSS, 3, 3, 255, dot,
          (uint32_t[]){1, 2, 1, 2, 4, 2, 1, 2, 1});
    known("a corner repeats beyond the border", GAUSS, 2, 2, 255, (uint32_t[]){16, 0, 0, 0},
          (uint32_t[]){9, 3, 3, 1});
    known("halves round up", GAUSS, 2, 1, 255, (uint32_t[]){2, 0}, (uint32_t[]){2, 1});
    known("16 bits do not overflow", GAUSS, 2, 1, 65535, (uint32_t[]){65535, 65531},
          (uint32_t[]){65534, 65532});
    known("a dot's edges: 32 beside it, 16 * sqrt(2) at its corners", SOBEL, 3, 3, 255, dot,
          (uint32_t[]){23, 32, 23, 32, 0, 32, 23, 32, 23});
    known("slopes of 3 and 4 give 5", SOBEL, 2, 2, 255, (uint32_t[]){0, 3, 4, 7},
          (uint32_t[]){20, 20, 20, 20});
    known("edges stop at maxval", SOBEL, 4, 1, 1000, (uint32_t[]){0, 0, 900, 900},
          (uint32_t[]){0, 1000, 1000, 0});
    known("bit 1", BITPLANE, 4, 1, 9, (uint32_t[]){1, 2, 7, 9}, (uint32_t[]){0, 9, 9, 0});
}

static char *save(Names names, const void *context) {
    const Case *c = context;
    save_image(names.in, &c->in);
    if (c->command == BITPLANE)
        return format_text("filters bitplane --bit %u %s.pgm %s.pgm", c->bit, names.in, names.out);
    return format_text("%s %s.pgm %s.pgm", commands[c->command].name, names.in, names.out);
}

// 16 bits need a second build of each kernel, so `make test` gives them only to the fast step, and
// to `streamed`, which borrows its kernel.
static bool suits(const Step *step, const void *context) {
    const Case *c = context;
    return exhaustive || pixel_size(&c->in) == 1 || !step->file ||
           step == ladder_fast(commands[c->command].ladder, device);
}

// Different images try different bits, from 0 to the highest.
static void each_command(TrialUse *use, const char *name, const Image *in) {
    Case c = {GAUSS, in->height % (32 - __builtin_clz(in->maxval)), *in,
              image_new(in->width, in->height, in->maxval)};
    for (; c.command <= BITPLANE; c.command++)
        use((Trial){commands[c.command].ladder, image_count(in), attempt, save, &c, suits},
            "%s: %s", commands[c.command].name, name);
    free(c.expected.pixels);
}

static void test_steps(const char *name, const Image *in) {
    each_command(try_steps, name, in);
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
        device->max_buffer = 130 * pixel_size(&in);
        test_steps("in strips of a few rows", &in);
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

static void test_stream_memory(void) {
    Image in = random_image(4099, 8209, 255, 1), out = image_new(in.width, in.height, 255);
    most_bytes = 0;
    apply_filter(new_run(ladder_find(&gauss_ladder, "streamed")), GAUSS, 0, &in, &out);
    check(most_bytes <= 24 << 20, "the ring of strips takes %zu bytes", most_bytes);
    free(in.pixels);
    free(out.pixels);
}

static void time_kernel(void) {
    Image in = random_image(4096, 4096, 255, 1);
    each_command(time_steps, "random 4096 x 4096", &in);
    free(in.pixels);
}

// The case of the GPU model, which it scales up to the benchmark's.
static int model_kernel(void) {
    for (Scaling rows = {4, 2, 16384, 8}; grow(&rows);) {
        Image in = random_image(2048, rows.size, 255, 1);
        rows.result_bytes = image_count(&in);
        each_command(try_steps, "random 16384 x 16384", &in);
        free(in.pixels);
    }
    return check_finish();
}

int main(int argc, char **argv) {
    check_start(argc, argv);
    if (is_modelled())
        return model_kernel();
    for (size_t c = 0; c < COUNT(commands); c++)
        announce(commands[c].name, commands[c].ladder);
    for_each_image(test_steps);
    test_strips();
    if (small)
        return check_finish();

    test_rounding();
    if (exhaustive)
        test_tall();
    if (for_checker()) {
        time_kernel();
        return check_finish();
    }
    test_stream_memory();
    test_references();
    return check_finish();
}
