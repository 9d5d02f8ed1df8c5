// Chapter 6: the references on cases with known answers, and every step against them.
#include "cases.h"

static bool same_votes(const Scene *scene, const uint32_t *expected, const uint32_t *found) {
    for (size_t i = 0; i < cube_pixels(&scene->cube); i++)
        if (expected[i] != found[i])
            return mismatch("votes at line %zu, sample %zu: expected %u, found %u",
                            i / scene->cube.samples, i % scene->cube.samples, expected[i],
                            found[i]);
    return true;
}

typedef struct {
    int method;
    Scene *scene;
    Settings settings;
    bool all; // every step, or only those that are `fast` somewhere
    Bounds bounds;
    uint32_t *before; // the votes of the step before
} Case;

// Each window has builds of its own, so `make test` gives the other windows only to this device's
// `fast`.
static bool suits(const Step *step, const void *context) {
    const Case *c = context;
    if (!exhaustive && c->method != PPI && c->settings.window != 3)
        return step == ladder_fast(ladders[c->method], device);
    return c->all || step->fast_on;
}

// Where near ties allow several counts, the one nearest to the found count is shown as expected.
static void show_votes(const Bounds *bounds, const uint32_t *votes) {
    const Cube *cube = &bounds->scene->cube;
    size_t pixels = cube_pixels(cube);
    uint32_t *expected = allocate(pixels, sizeof *expected);
    for (size_t i = 0; i < pixels; i++)
        expected[i] = MIN(MAX(votes[i], bounds->least[i]), bounds->most[i]);
    show_grids((Grid[]){{"input, with a row for each pixel's spectrum", CELL_F32,
                         bounds->scene->values, cube->bands, pixels},
                        {0}},
               (Grid){"expected votes", CELL_U32, expected, cube->samples, cube->lines}, votes);
    free(expected);
}

// Our own steps of PPI and KPPI must also agree exactly. A student's may round in another way.
static bool attempt(Run *run, void *context) {
    Case *c = context;
    if (!run->step) {
        c->bounds = bounds_of(c->method, c->scene, c->settings);
        if (!for_checker() && cube_pixels(&c->scene->cube) < 1000) {
            uint32_t *votes = votes_of(run, c->method, c->scene, c->settings);
            check(within(&c->bounds, votes), "%s reference", method_names[c->method]);
            free(votes);
        }
        return true;
    }
    uint32_t *votes = votes_of(run, c->method, c->scene, c->settings);
    bool exact = c->method != AMEE && c->before && !for_checker();
    bool right = within(&c->bounds, votes) && (!exact || same_votes(c->scene, c->before, votes));
    if (!right)
        show_votes(&c->bounds, votes);
    free(c->before);
    c->before = votes;
    return right;
}

static char *save(Names names, const void *context) {
    const Case *c = context;
    char command[128], *end = stpcpy(command, method_names[c->method]);
    if (c->method != PPI)
        end += sprintf(end, " --window %u", c->settings.window);
    if (c->method != AMEE)
        sprintf(end, " --iterations %u --seed %u", c->settings.iterations, c->settings.seed);
    return save_scene(names, c->scene, command);
}

static void use_case(TrialUse *use, bool (*how)(Run *, void *), const char *name, Case c) {
    const Cube *cube = &c.scene->cube;
    char settings[64], *end = settings;
    if (c.method != PPI)
        end += sprintf(end, ", window %u", c.settings.window);
    if (c.method != AMEE)
        sprintf(end, ", %u iterations", c.settings.iterations);
    use((Trial){ladders[c.method], cube_pixels(cube) * cube->bands, how, save, &c, suits},
        "hyperspectral %s: %s, %u x %u x %u%s", method_names[c.method], name, cube->lines,
        cube->samples, cube->bands, settings);
    free(c.before);
    bounds_free(&c.bounds);
}

static void test_steps(int method, const char *name, Scene *scene, Settings settings, bool all) {
    use_case(try_steps, attempt, name, (Case){method, scene, settings, all});
}

static void known(int method, const char *name, Scene *scene, Settings settings,
                  const uint32_t *expected) {
    uint32_t *votes = votes_of(new_run(NULL), method, scene, settings);
    check(same_votes(scene, expected, votes), "%s reference: %s", method_names[method], name);
    free(votes);
    test_steps(method, name, scene, settings, true);
}

// A line of pixels with two bands, each given by its direction. A NaN is an invalid pixel.
static void known_angles(const char *name, uint32_t count, const double *angles, double length,
                         const uint32_t *votes) {
    Scene *scene = scene_of(1, count, 2, NULL);
    for (size_t i = 0; i < count; i++) {
        scene->values[2 * i] = (float)(length * cos(angles[i]));
        scene->values[2 * i + 1] = (float)(length * sin(angles[i]));
    }
    known(AMEE, name, scene, (Settings){3}, votes);
    scene_free(scene);
}

static void test_known_angles(void) {
    const double spread[] = {0.1, 0.2, 0.9, 1.0, 1.05};
    const uint32_t votes[] = {1, 1, 2, 1, 0};
    known_angles("the outlier wins, and of two the first", 5, spread, 1, votes);
    known_angles("huge values", 5, spread, 3e38, votes);
    known_angles("tiny values", 5, spread, 1e-36, votes);
    known_angles("tiny angles", 9, (double[]){0, 1e-5, 4e-5, NAN, NAN, 1, NAN, NAN, 2}, 1,
                 (uint32_t[]){1, 1, 1, 0, 0, 0, 0, 0, 0});
    known_angles("angles near 180 degrees", 3, (double[]){0, 3.1415, -1e-4}, 1,
                 (uint32_t[]){1, 2, 0});
    known_angles("a lone pixel does not vote", 4, (double[]){0.3, NAN, 0.5, NAN}, 1,
                 (uint32_t[]){1, 0, 0, 0});
}

// Half of each window points the other way, so the winner hangs on angles just short of 180
// degrees.
static void test_opposites(void) {
    Scene *scene = scene_of(2, 100, 2, NULL);
    uint64_t seed = 1;
    for (size_t i = 0; i < 200; i++) {
        double angle = (i < 100 ? 1 : 1 + M_PI) + 1e-3 * random_unit(&seed);
        scene->values[2 * i] = (float)cos(angle);
        scene->values[2 * i + 1] = (float)sin(angle);
    }
    test_steps(AMEE, "opposites", scene, (Settings){3}, true);
    scene_free(scene);
}

// Parallel spectra tie exactly, so the first pixel of each window wins. Nearly parallel ones have
// angles that are close to a float's rounding.
static void test_parallel(void) {
    const uint32_t band_counts[] = {1, 3, 224};
    for (size_t i = 0; i < COUNT(band_counts); i++) {
        uint32_t bands = band_counts[i], votes[40] = {2};
        Scene *scene = scene_of(1, COUNT(votes), bands, NULL);
        for (size_t pixel = 0; pixel < COUNT(votes); pixel++) {
            votes[pixel] += pixel > 0 && pixel < COUNT(votes) - 1;
            for (size_t b = 0; b < bands; b++)
                scene->values[pixel * bands + b] =
                    (float)((pixel * 29 % 83 + 1) * (b * 7 % 11 + 3));
        }
        known(AMEE, "parallel spectra", scene, (Settings){3}, votes);
        scene_free(scene);

        scene = scene_of(30, 40, bands + 1, NULL);
        uint64_t seed = bands;
        for (size_t k = 0; k < cube_pixels(&scene->cube) * (bands + 1); k++)
            scene->values[k] = (float)(60000 + random_bits(&seed) % 4);
        test_steps(AMEE, "nearly parallel spectra", scene, (Settings){i ? 5 : 3}, true);
        scene_free(scene);
    }
}

// With one band, a set's largest and smallest value are its extremes on any vector.
static void test_known_projections(void) {
    const float line[] = {3, 9, NAN, 1, 9, 1, NAN, NAN, 4}, scales[] = {1, 3e37f, 1e-38f};
    for (size_t s = 0; s < COUNT(scales); s++) {
        Scene *scene = scene_of(1, COUNT(line), 1, NULL);
        for (size_t i = 0; i < COUNT(line); i++)
            scene->values[i] = line[i] * scales[s];
        known(PPI, "one band", scene, (Settings){3, 7, 1}, (uint32_t[]){0, 7, 0, 7, 0, 0, 0, 0, 0});
        known(KPPI, "one band", scene, (Settings){3, 7, 1},
              (uint32_t[]){14, 21, 0, 21, 21, 7, 0, 0, 0});
        scene_free(scene);
    }
}

// Cases that a half's 11 bits would get wrong: pixels that differ by a ten-thousandth of their
// level, and so many skewers that some find two unlike pixels nearly tied. Then, lengths far apart.
static void test_precision(void) {
    const uint32_t band_counts[] = {1, 70, 224, MAX_BANDS};
    for (size_t i = 0; i < COUNT(band_counts) - !exhaustive; i++) {
        Scene *scene = scene_of_kind(RANDOM, 3, 67, band_counts[i]);
        for (size_t k = 0; k < cube_pixels(&scene->cube) * band_counts[i]; k++)
            scene->values[k] = 1e6f + 500 * scene->values[k];
        test_steps(PPI, "a high common level", scene, (Settings){0, 30, 1}, false);
        scene_free(scene);
    }
    Scene *scene = scene_of_kind(RANDOM, 8, 8, 16);
    test_steps(PPI, "near ties", scene, (Settings){0, 20000, 1}, false);
    for (size_t k = 0; k < cube_pixels(&scene->cube) * 16; k++)
        scene->values[k] =
            ldexpf(scene->values[k], k < 800 ? (int)(k / 16) * 4 - 140 : 60 + (int)(k / 16 % 3));
    test_steps(PPI, "lengths far apart", scene, (Settings){0, 100, 1}, false);
    scene_free(scene);
}

// A screen's bound must hold however coarse its product is beside the gaps between the pixels: the
// steps must agree exactly. Below some noise, so many nearly tie that `tensor` gives up.
static void test_screens(void) {
    static const struct {
        const char *name;
        float offset, noise, hot, scale;
    } kinds[] = {{"hot pixels", 0, 1e-2f, 1e6f, 1},
                 {"a huge offset", 3e4f, 1e-2f, 0, 1},
                 {"a tiny scale", 0, 1e-3f, 30, 1e-33f},
                 {"a huge scale", 5, 1e-3f, 0, 1e33f},
                 {"near repeats", 0, 1e-6f, 0, 1}};
    for (size_t i = 0; i < COUNT(kinds); i++) {
        Scene *scene = scene_of_kind(REPEATS, 30, 61, 40);
        uint64_t seed = i;
        for (size_t k = 0; k < cube_pixels(&scene->cube) * 40; k++) {
            double more = kinds[i].noise * random_unit(&seed) + (k % 9973 == 5 ? kinds[i].hot : 0);
            scene->values[k] =
                (float)((scene->values[k] + kinds[i].offset + more) * kinds[i].scale);
        }
        test_steps(PPI, kinds[i].name, scene, (Settings){0, 200, 1}, false);
        scene_free(scene);
    }
}

static const char *const kind_names[KINDS] = {"random", "constant", "three spectra", "with holes"};

static void test_methods(Kind kind, const uint32_t shape[3], Settings settings, bool all) {
    Scene *scene = scene_of_kind(kind, shape[0], shape[1], shape[2]);
    for (int method = PPI; method <= AMEE; method++)
        test_steps(method, kind_names[kind], scene, settings, all);
    scene_free(scene);
}

static void test_shapes(void) {
    const uint32_t shapes[][3] = {{1, 1, 1},   {1, 7, 3},    {7, 1, 16}, {3, 5, 17},
                                  {13, 11, 1}, {17, 37, 67}, {4, 3, 700}};
    for (Kind kind = RANDOM; kind < KINDS; kind++)
        for (uint32_t i = small ? 3 : 0; i < (small ? 4 : COUNT(shapes) - !exhaustive); i++)
            test_methods(kind, shapes[i], (Settings){(i + kind) % 2 ? 5 : 3, small ? 6 : 19, i},
                         true);
    if (small)
        return;
    for (uint32_t window = 7; window <= MAX_WINDOW && exhaustive; window += 2)
        test_methods(window % 4 == 1 ? REPEATS : HOLES, (uint32_t[]){19, 35, 9},
                     (Settings){window, 6, 1}, window == MAX_WINDOW);
    if (exhaustive)
        test_methods(RANDOM, (uint32_t[]){2, 3, MAX_BANDS}, (Settings){3, 3, 1}, true);
    device->units = 1; // so that there are several batches, and a part has several tiles
    test_methods(RANDOM, (uint32_t[]){9, 8, 8}, (Settings){3, 1100, 1}, true);
    Scene *scene = generated_scene(90, 101, 24);
    test_steps(PPI, "long parts", scene, (Settings){0, 300, 1}, true);
    scene_free(scene);
    check_reset();
}

// No strip may change a vote. The device poses with a small largest buffer, except at first.
static bool attempt_strips(Run *run, void *context) {
    Case *c = context;
    Scene *scene = c->scene;
    size_t max_buffer = device->max_buffer;
    device->max_buffer = SIZE_MAX;
    bool right = attempt(run, c);
    device->max_buffer = max_buffer;
    if (!run->step || !right)
        return right;

    scene->longest_read = 0;
    uint32_t *cut = votes_of(run, c->method, scene, c->settings);
    right = same_votes(scene, c->before, cut);
    free(cut);
    if (scene->longest_read * scene->cube.bands * sizeof(float) > max_buffer)
        return mismatch("%zu pixels were read at once", scene->longest_read);
    if (!small &&
        (scene->percent_at_read <= 50 || scene->percent_at_read >= 100 || percent_done != 100))
        return mismatch("the progress was %d at the last strip, and %d at the end",
                        scene->percent_at_read, percent_done);
    return right;
}

// The largest buffer holds a third of the cube.
static void test_strips(int method, Kind kind, bool shares_memory) {
    Scene *scene = scene_of_kind(kind, small ? 12 : 41, small ? 4 : 13, small ? 48 : 64);
    size_t third = cube_pixels(&scene->cube) / 3 * scene->cube.bands * sizeof(float);
    device->max_buffer = small && method == PPI ? 32768 : third; // a tile of skewers must fit
    device->shares_memory &= shares_memory;
    use_case(try_steps, attempt_strips,
             kind == HOLES ? "with holes, in strips" : "three spectra, in strips",
             (Case){method, scene, {small || !exhaustive ? 3 : 5, small ? 3 : 150, 1}, !small});
    check_reset();
    scene_free(scene);
}

// Not even one window's lines fit the largest buffer, so the strips are tiles.
static void test_tiles(int method, uint32_t lines, uint32_t samples, size_t max_buffer) {
    Scene *scene = scene_of_kind(lines % 2 ? HOLES : REPEATS, lines, samples, 16);
    device->max_buffer = max_buffer;
    use_case(try_steps, attempt_strips, "in tiles", (Case){method, scene, {3, 3, 1}, true});
    check_reset();
    scene_free(scene);
}

// Each strip of PPI is scaled by itself, and their scores must still be compared as they were.
static void test_scaled_strips(void) {
    Scene *scene = scene_of_kind(RANDOM, 60, 100, 8);
    for (size_t i = 0; i < cube_pixels(&scene->cube) * 8; i++)
        scene->values[i] *= i < 20000 ? 1e-30f : i < 40000 ? 1e38f : 1e35f;
    device->max_buffer = 32768;
    test_steps(PPI, "strips of unlike scales", scene, (Settings){0, 20, 1}, false);
    check_reset();
    scene_free(scene);
}

static void test_small_groups(void) {
    const size_t limits[] = {1, 12, 100};
    for (size_t i = 0; i < COUNT(limits); i++) {
        device->max_group = MIN(device->max_group, limits[i]);
        test_methods(HOLES, (uint32_t[]){9, 11, 20}, (Settings){3, 21, 1}, false);
        check_reset();
    }
}

// A cube of long lines is held in tiles, within the 64 MiB that any cube may take.
static void test_memory_of_long_lines(void) {
    Scene *scene = scene_of_kind(RANDOM, 2, 30000, 4);
    most_bytes = 0;
    free(fast_votes(AMEE, scene, (Settings){MAX_WINDOW}));
    check(most_bytes <= 64 << 20, "amee holds %zu bytes of long lines", most_bytes);
    scene_free(scene);
}

static void test_memory(void) {
    Scene *scene = generated_scene(100, 100, 224);
    for (int method = PPI; method <= AMEE; method++) {
        most_bytes = 0;
        free(fast_votes(method, scene, (Settings){5, 16, 1}));
        bool has_halves = method == PPI && has_tensor_cores(device); // in the GPU's own memory
        check(most_bytes <= cube_pixels(&scene->cube) * 224 * sizeof(float) * (3 + has_halves) / 2,
              "%s holds %zu bytes", method_names[method], most_bytes);
    }
    scene_free(scene);
}

static void test_real_scene(size_t index) {
    const char *name = real_scenes[index].name;
    Scene *scene = real_scene(name);
    test_steps(PPI, name, scene, (Settings){0, 200, 1}, true);
    test_steps(KPPI, name, scene, (Settings){5, 5, 1}, true);
    test_steps(AMEE, name, scene, (Settings){5}, true);
    double angle = mean_angle(name, scene, real_scenes[index].materials, PPI, 1);
    check(angle <= real_scenes[index].goal, "%s: PPI's endmembers are %.3f from the published",
          name, angle);
    scene_free(scene);
}

static void use_scene(TrialUse *use, uint32_t lines, uint32_t samples, uint32_t skewers) {
    Scene *scene = generated_scene(lines, samples, 224);
    for (int method = PPI; method <= AMEE; method++)
        use_case(use, attempt, "scene",
                 (Case){method, scene, {5, method == PPI ? skewers : 20, 1}, true});
    scene_free(scene);
}

// The case of the GPU model, which it scales up to the benchmark's.
static int model_kernel(void) {
    enum { PIXELS = 614 * 512, BANDS = 224 };
    if (checked_step(&unmix_ladder))
        fail("the GPU model has no case for unmix; give build/simulate a small cube");
    int method = checked_step(&ppi_ladder) ? PPI : checked_step(&kppi_ladder) ? KPPI : AMEE;
    // A step of AMEE that measures every pair of every window gets the 72 pairs of a smaller one.
    bool is_slow =
        method == AMEE && strstr("original units fused", checked_step(&amee_ladder)->name);
    Settings settings = {is_slow ? 3 : 5, method == PPI ? 128 : 32, 1};
    Scaling sizes[] = {[PPI] = {12, 2, PIXELS, 10000 / 128.0},
                       [KPPI] = {4, 2, BANDS, PIXELS / 64.0 * 100 / 32},
                       [AMEE] = {2, 2, PIXELS / 32.0, BANDS / 32.0 * (is_slow ? 600.0 / 72 : 1)}};
    for (Scaling *size = &sizes[method]; grow(size);) {
        Scene *scene = method == PPI    ? generated_scene(1, size->size, BANDS)
                       : method == KPPI ? generated_scene(8, 8, size->size)
                                        : generated_scene(size->size, 32, 32);
        size->result_bytes = SIZE_MAX;
        test_steps(method, "for the benchmark's scene", scene, settings, true);
        scene_free(scene);
    }
    return check_finish();
}

int main(int argc, char **argv) {
    check_start(argc, argv);
    if (is_modelled())
        return model_kernel();
    for (int method = PPI; method <= AMEE; method++)
        announce(method_names[method], ladders[method]);
    announce("unmix", &unmix_ladder);
    test_shapes();
    test_unmix();
    for (int method = PPI; method <= AMEE; method++) {
        test_strips(method, REPEATS, true);
        test_strips(method, HOLES, false);
    }
    if (small)
        return check_finish();

    for (int method = KPPI; method <= AMEE; method++) {
        test_tiles(method, 1, 700, 12000);
        test_tiles(method, 26, 70, 12000);
        test_tiles(method, 9, 30, 2000);
    }
    test_known_angles();
    test_parallel();
    test_opposites();
    test_known_projections();
    test_precision();
    test_screens();
    test_scaled_strips();
    if (exhaustive)
        test_small_groups();
    use_scene(try_steps, 40, 50, 20);
    for (size_t i = 0; i < COUNT(real_scenes) && data_path("hyperspectral"); i++)
        test_real_scene(i);
    if (for_checker()) {
        use_scene(time_steps, 64, 64, 512);
        time_unmix();
        return check_finish();
    }
    test_generator();
    check((ladder_fast(&ppi_ladder, device) == ladder_find(&ppi_ladder, "tensor")) ==
              has_tensor_cores(device),
          "`fast` is `tensor` just where there are tensor cores");
    test_memory();
    if (exhaustive)
        test_memory_of_long_lines();
    test_endmembers();
    test_files();
    return check_finish();
}
