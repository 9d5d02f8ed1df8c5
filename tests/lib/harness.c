#include "harness.h"

#include "attempt.h"
#include "paths.h"
#include "trial.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

Device *device;
bool small, exhaustive;
FILE *mismatches;
static Device opened;
static int passed, failed;

void check_start(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    mismatches = stdout;
    small = argc > 1 && strcmp(argv[1], "--small") == 0;
    provide_pocl_cache();
    device = device_open(NULL);
    join_checker();
    exhaustive = small || for_checker() || getenv("EXHAUSTIVE");
    opened = *device;
    if (!for_checker())
        printf("  device: %s\n", device->name);
}

void check_reset(void) {
    *device = opened;
}

bool check_poses(void) {
    return device->is_cpu != opened.is_cpu || device->shares_memory != opened.shares_memory ||
           device->units != opened.units || device->max_group != opened.max_group ||
           device->max_buffer != opened.max_buffer || device->max_local != opened.max_local;
}

int check_finish(void) {
    check(live_buffers == 0, "%d buffers were never released", live_buffers);
    programs_release();
    device_close(device);
    if (for_checker())
        test_state->finished = failed == 0;
    else
        printf("checks %d %d\n", passed, failed);
    return failed > 0;
}

bool check(bool ok, const char *format, ...) {
    passed += ok;
    failed += !ok;
    if (!ok) {
        va_list args;
        va_start(args, format);
        printf("FAILED: ");
        vprintf(format, args);
        printf("\n");
        va_end(args);
    }
    return ok;
}

Run *new_run(const Step *step) {
    static Run run;
    run = (Run){.step = step, .device = step ? device : NULL};
    return &run;
}

void announce(const char *command, const Ladder *ladder) {
    if (for_checker())
        return;
    printf("  %s:", command);
    FOR_EACH_STEP(step, ladder)
        printf(" %s", step->name);
    printf(" (fast is %s)\n", ladder_fast(ladder, device)->name);
}

const char *data_path(const char *format, ...) {
    static char path[4096];
    const char *data = getenv("DATA");
    if (!data || !*data || small)
        return NULL;
    char name[256];
    FORMAT(name, format);
    snprintf(path, sizeof path, "%s/%s", data, name);
    return path;
}

bool mismatch(const char *format, ...) {
    va_list args;
    va_start(args, format);
    vfprintf(mismatches, format, args);
    fputc('\n', mismatches);
    va_end(args);
    return false;
}

bool same_image(const Image *expected, const Image *found) {
    if (expected->width != found->width || expected->height != found->height ||
        expected->maxval != found->maxval)
        return mismatch("expected %u x %u with maxval %u, found %u x %u with maxval %u",
                        expected->width, expected->height, expected->maxval, found->width,
                        found->height, found->maxval);
    if (memcmp(expected->pixels, found->pixels, image_count(found) * pixel_size(found)) == 0)
        return true;
    size_t i = 0;
    while (image_get(expected, i) == image_get(found, i))
        i++;
    return mismatch("at x %zu, y %zu: expected %u, found %u", i % found->width, i / found->width,
                    image_get(expected, i), image_get(found, i));
}

bool same_result(const Image *in, const Image *expected, const Image *found) {
    return same_image(expected, found) ||
           show_grids((Grid[]){image_grid("input", in), {0}}, image_grid("expected", expected),
                      found->pixels);
}

bool close_to(double expected, double found, double tolerance) {
    return fabs(expected - found) <= tolerance ||
           mismatch("expected %.9g within %g, found %.9g", expected, tolerance, found);
}

Image poisoned_image(const Image *expected) {
    Image image = image_new(expected->width, expected->height, expected->maxval);
    const uint8_t *from = expected->pixels;
    uint8_t *to = image.pixels;
    for (size_t i = 0, bytes = image_count(&image) * pixel_size(&image); i < bytes; i++)
        to[i] = (uint8_t)~from[i];
    return image;
}

void save_image(const char *stem, const Image *image) {
    char *path = format_text("%s.pgm", stem);
    pgm_write(path, image);
    free(path);
}

static void try_image(void (*test)(const char *, const Image *), const char *kind, Image image) {
    char *name =
        format_text("%s %u x %u, maxval %u", kind, image.width, image.height, image.maxval);
    test(name, &image);
    free(name);
    free(image.pixels);
}

void for_each_image(void (*test)(const char *name, const Image *image)) {
    static const uint32_t sizes[][2] = {
        {1, 1},   {1, 19},   {37, 1},   {2, 2},    {16, 4},    {67, 13},   {131, 37},  {15, 70},
        {64, 64}, {129, 33}, {256, 17}, {3, 1031}, {1031, 67}, {367, 241}, {4099, 35}, {2048, 129}};
    for (uint32_t maxval = 255; maxval <= 65535; maxval = maxval << 8 | 255) {
        for (size_t i = 0; i < (small ? 6 : COUNT(sizes)); i++)
            try_image(test, "random", random_image(sizes[i][0], sizes[i][1], maxval, i + 1));
        try_image(test, "black", constant_image(19, 5, maxval, 0));
        try_image(test, "grey", constant_image(19, 5, maxval, maxval / 3));
        try_image(test, "white", constant_image(small ? 19 : 523, small ? 5 : 263, maxval, maxval));
        try_image(test, "scene", scene_image(small ? 150 : 401, small ? 19 : 300, maxval));
    }
    static const uint32_t maxvals[] = {1, 15, 256, 4095};
    for (size_t i = 0; i < COUNT(maxvals); i++)
        try_image(test, "random", random_image(23, 11, maxvals[i], i + 1));

    static const char *const photos[] = {"camera", "coins", "brick", "gravel", "cell", "clock"};
    for (size_t i = 0; i < COUNT(photos) && data_path("photos"); i++)
        try_image(test, photos[i], pgm_read(data_path("photos/%s.pgm", photos[i])));
}
