// Chapter 6: the references on cases with known answers, every step against them, strips,
// endmembers, and real files.
#include "ch06_hyperspectral.h"

#include "kernels/random.h"

static bool same_votes(const Scene *scene, const uint32_t *a, const uint32_t *b) {
    return memcmp(a, b, cube_pixels(&scene->cube) * sizeof *a) == 0;
}

// Every step, or only those that are `fast` somewhere. Those of PPI and KPPI must agree exactly.
static void test_steps(int method, const char *name, const Scene *scene, Settings settings,
                       bool all) {
    const Command *command = &commands[method];
    const Cube *cube = &scene->cube;
    Bounds bounds = bounds_of(command, scene, settings);
    uint32_t *first = NULL;
    for (const Step *step = command->ladder; step->name; step++) {
        if (!all && !step->fast_on)
            continue;
        uint32_t *votes = votes_of(new_run(step), command, scene, settings);
        check(within(&bounds, votes) &&
                  (method == AMEE || !first || same_votes(scene, first, votes)),
              "%s %s: %s, %u x %u x %u, window %u, %u iterations", command->name, step->name, name,
              cube->lines, cube->samples, cube->bands, settings.window, settings.iterations);
        free(first);
        first = votes;
    }
    free(first);
    bounds_free(&bounds);
}

static void known(int method, const char *name, const Scene *scene, Settings settings,
                  const uint32_t *expected) {
    uint32_t *votes = votes_of(new_run(NULL), &commands[method], scene, settings);
    check(same_votes(scene, expected, votes), "%s reference: %s", commands[method].name, name);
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
    known_angles("angles that acos would lose", 3, (double[]){0, 1e-5, 4e-5}, 1,
                 (uint32_t[]){1, 1, 1});
    known_angles("angles near 180 degrees", 3, (double[]){0, 3.1415, -1e-4}, 1,
                 (uint32_t[]){1, 2, 0});
    known_angles("a lone pixel does not vote", 4, (double[]){0.3, NAN, 0.5, NAN}, 1,
                 (uint32_t[]){1, 0, 0, 0});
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

// The values were worked out apart from this code, from the README's formulas.
static void test_generator(void) {
    const struct {
        uint32_t seed, window, iteration, band;
        float uniform, gaussian;
    } pins[] = {{1, 0, 0, 0, 0.2642501f, 1.57362807f},
                {1, 0, 0, 1, -0.369341224f, -0.998816252f},
                {1, 0, 1, 0, -0.558470428f, 0.962744057f},
                {1, 1, 0, 0, -0.0850189105f, 1.57362807f},
                {2, 0, 0, 0, 0.211261392f, -1.15578842f},
                {UINT32_MAX, INT32_MAX - 1, 8999999, 16383, 0.900690377f, 0.460205466f}};
    for (size_t i = 0; i < COUNT(pins); i++)
        check(component(window_key(pins[i].seed, pins[i].window),
                        iteration_key(pins[i].seed, pins[i].iteration),
                        pins[i].band) == pins[i].uniform &&
                  skewer_component(pins[i].seed, pins[i].iteration, pins[i].band) ==
                      pins[i].gaussian,
              "the generator's pinned value %zu", i);

    // Moments, then products with the next window, iteration and band.
    const double expected[] = {0, 1 / 3.0, 1 / 5.0, 0, 1, 3, 0, 0, 0, 0, 0};
    double sums[COUNT(expected)] = {0}, count = 1 << 18;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t w = i >> 12, n = i >> 6 & 63, b = i & 63, key = window_key(1, w);
        double u = component(key, iteration_key(1, n), b), g = skewer_component(1, i >> 6, b);
        const double terms[] = {u,
                                u * u,
                                pow(u, 4),
                                g,
                                g * g,
                                pow(g, 4),
                                u * component(window_key(1, w + 1), iteration_key(1, n), b),
                                u * component(key, iteration_key(1, n + 1), b),
                                u * component(key, iteration_key(1, n), b + 1),
                                g * skewer_component(1, (i >> 6) + 1, b),
                                g * skewer_component(1, i >> 6, b + 1)};
        for (size_t k = 0; k < COUNT(terms); k++)
            sums[k] += terms[k] / count;
    }
    for (size_t k = 0; k < COUNT(expected); k++)
        check(close_to(expected[k], sums[k], 0.008 + 0.02 * expected[k]), "statistic %zu", k);
}

typedef enum { RANDOM, CONSTANT, REPEATS, HOLES, KINDS } Kind;
static const char *const kind_names[KINDS] = {"random", "constant", "three spectra", "with holes"};

static Scene *scene_of_kind(Kind kind, uint32_t lines, uint32_t samples, uint32_t bands) {
    Scene *scene = scene_of(lines, samples, bands, NULL);
    uint64_t seed = cube_pixels(&scene->cube);
    for (size_t i = 0; i < cube_pixels(&scene->cube); i++) {
        uint64_t bits = random_bits(&seed);
        uint64_t spectrum = kind == CONSTANT ? 0 : kind == REPEATS ? bits % 3 : bits;
        for (size_t b = 0; b < bands; b++)
            scene->values[i * bands + b] =
                kind != HOLES || bits % 5 < 2 ? (float)(random_unit(&spectrum) - 0.4) : NAN;
    }
    return scene;
}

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
        for (uint32_t i = small ? 3 : 0; i < (small ? 4 : COUNT(shapes)); i++)
            test_methods(kind, shapes[i], (Settings){(i + kind) % 2 ? 5 : 3, small ? 6 : 19, i},
                         true);
    if (small)
        return;
    for (uint32_t window = 7; window <= MAX_WINDOW; window += 2)
        test_methods(window % 4 == 1 ? REPEATS : HOLES, (uint32_t[]){19, 35, 9},
                     (Settings){window, 6, 1}, window == MAX_WINDOW);
    test_methods(RANDOM, (uint32_t[]){2, 3, MAX_BANDS}, (Settings){3, 3, 1}, true);
    device->units = 1; // so that there are several batches, and a part has several tiles
    test_methods(RANDOM, (uint32_t[]){9, 8, 8}, (Settings){3, 1100, 1}, true);
    Scene *scene = generated_scene(90, 101, 24);
    test_steps(PPI, "long parts", scene, (Settings){0, 300, 1}, true);
    scene_free(scene);
    check_reset();
}

// The largest buffer holds a third of the cube. No strip may change a vote.
static void test_strips(int method, Kind kind, bool shares_memory) {
    const Command *command = &commands[method];
    Scene *scene = scene_of_kind(kind, small ? 12 : 41, small ? 4 : 13, small ? 48 : 64);
    const Cube *cube = &scene->cube;
    Settings settings = {small ? 3 : 5, small ? 3 : 150, 1};
    for (const Step *step = command->ladder; step->name; step++) {
        if (small && !step->fast_on)
            continue;
        uint32_t *whole = votes_of(new_run(step), command, scene, settings);
        size_t third = cube_pixels(cube) / 3 * cube->bands * sizeof(float);
        device->max_buffer = small && method == PPI ? 32768 : third; // a tile of skewers must fit
        device->shares_memory &= shares_memory;
        scene->longest_read = 0;
        uint32_t *cut = votes_of(new_run(step), command, scene, settings);
        check(same_votes(scene, whole, cut) &&
                  scene->longest_read * cube->bands * sizeof(float) <= device->max_buffer,
              "%s %s in strips: %s", command->name, step->name, kind_names[kind]);
        check(small || (scene->percent_at_read > 50 && scene->percent_at_read < 100 &&
                        percent_done == 100),
              "%s %s: the progress goes strip by strip", command->name, step->name);
        check_reset();
        free(whole);
        free(cut);
    }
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
    const size_t limits[] = {1, 12};
    for (size_t i = 0; i < COUNT(limits); i++) {
        device->max_group = limits[i];
        test_methods(HOLES, (uint32_t[]){9, 11, 20}, (Settings){3, 21, 1}, false);
        check_reset();
    }
}

static void test_memory(void) {
    Scene *scene = generated_scene(100, 100, 224);
    for (const Command *command = commands; command <= &commands[AMEE]; command++) {
        most_bytes = 0;
        free(votes_of(new_run(ladder_fast(command->ladder, device)), command, scene,
                      (Settings){5, 16, 1}));
        check(most_bytes <= cube_pixels(&scene->cube) * 224 * sizeof(float) * 3 / 2,
              "%s holds %zu bytes", command->name, most_bytes);
    }
    scene_free(scene);
}

// Noise-free mixtures of five spectra, each of which is also planted pure.
static void test_planted(void) {
    enum { PURE = 5, BANDS = 30, PIXELS = 20 * 25, SKEWERS = 500 };
    const uint32_t planted[PURE] = {0, 77, 78, 310, PIXELS - 1};
    Scene *scene = scene_of_kind(RANDOM, 20, 25, BANDS);
    float pure[PURE][BANDS];
    memcpy(pure, scene->values, sizeof pure);
    uint64_t seed = 1;
    for (size_t pixel = 0, next = 0; pixel < PIXELS; pixel++) {
        double shares[PURE], total = 0;
        for (size_t m = 0; m < PURE; m++)
            total += shares[m] = pixel == planted[next] ? m == next : 0.02 + random_unit(&seed);
        next += pixel == planted[next];
        for (size_t b = 0; b < BANDS; b++) {
            double value = 0;
            for (size_t m = 0; m < PURE; m++)
                value += shares[m] / total * pure[m][b];
            scene->values[pixel * BANDS + b] = (float)value;
        }
    }
    for (const Command *command = commands; command <= &commands[AMEE]; command++) {
        uint32_t *votes = votes_of(new_run(ladder_fast(command->ladder, device)), command, scene,
                                   (Settings){5, SKEWERS, 1});
        uint32_t found[PURE + 1], for_pure = 0;
        for (size_t m = 0; m < PURE; m++)
            for_pure += votes[planted[m]];
        if (command == &commands[PPI])
            check(for_pure == 2 * SKEWERS, "PPI votes for the pure pixels alone");
        for (size_t held = 3; held <= PIXELS && command != &commands[AMEE]; held *= 150)
            check(find_endmembers(&scene->cube, votes, held * sizeof *pure, PURE, found) == PURE &&
                      memcmp(found, planted, sizeof planted) == 0,
                  "%s's endmembers are the pure pixels, with %zu held", command->name, held);
        check(find_endmembers(&scene->cube, votes, SIZE_MAX, PURE + 1, found) == PURE,
              "%s: mixtures add no dimension", command->name);
        free(votes);
    }
    scene_free(scene);
}

static double triangle_area(const float *points, const uint32_t corners[3]) {
    const float *a = points + 2 * corners[0], *b = points + 2 * corners[1],
                *c = points + 2 * corners[2];
    return fabs(((double)b[0] - a[0]) * (c[1] - a[1]) - ((double)b[1] - a[1]) * (c[0] - a[0])) / 2;
}

// Among points of a plane, no swap of one corner for a point with votes gives a larger triangle.
static void test_local_maximum(void) {
    for (uint32_t count = 10; count < 60; count++) {
        Scene *scene = scene_of_kind(RANDOM, 1, count, 2);
        uint32_t votes[60], found[3];
        for (size_t i = 0; i < count; i++)
            votes[i] = i % 3;
        bool right = find_endmembers(&scene->cube, votes, SIZE_MAX, 3, found) == 3;
        for (size_t i = 0; i < 3 * count && right; i++) {
            uint32_t swapped[3] = {found[0], found[1], found[2]};
            swapped[i % 3] = i / 3;
            right = votes[found[i % 3]] &&
                    (!votes[i / 3] || triangle_area(scene->values, swapped) <=
                                          triangle_area(scene->values, found) + 1e-7);
        }
        check(right, "the largest triangle among %u points", count);
        scene_free(scene);
    }
}

// A file larger than the reader's block, in which each value tells its place.
static void test_reader(Interleave interleave, int type, bool big_endian) {
    const size_t lines = 3, samples = 1201, bands = 500, pixels = lines * samples;
    const size_t strides[][3] = {[BSQ] = {samples, 1, pixels},
                                 [BIL] = {samples * bands, 1, samples},
                                 [BIP] = {samples * bands, bands, 1}};
    const size_t *stride = strides[interleave], size = envi_type_size(type);
    const int below_0 = type == 1 || type > 5 ? 0 : 300;
    uint8_t *bytes = allocate(pixels * bands, size);
    for (size_t i = 0; i < pixels * bands; i++) {
        size_t pixel = i / bands;
        size_t at =
            pixel / samples * stride[0] + pixel % samples * stride[1] + i % bands * stride[2];
        union {
            int64_t whole;
            float f32;
            double f64;
        } value = {(int)(i % 251) - below_0};
        if (type == 4)
            value.f32 = (float)value.whole;
        if (type == 5)
            value.f64 = (double)value.whole;
        for (size_t k = 0; k < size; k++)
            bytes[at * size + (big_endian ? size - 1 - k : k)] = (uint64_t)value.whole >> 8 * k;
    }
    FILE *file = tmpfile();
    bool right =
        file && fwrite(bytes, size, pixels * bands, file) == pixels * bands && !fflush(file);
    free(bytes);
    if (!check(right, "writing a temporary file"))
        return;

    static Envi envi;
    envi = (Envi){NULL,         format_text("/dev/fd/%d", fileno(file)),
                  lines,        samples,
                  bands,        type,
                  interleave,   big_endian,
                  .bad = {true}};
    Cube cube = cube_open(&envi);
    size_t first = 700, count = pixels - 705;
    float *values = allocate(count * bands, sizeof *values);
    cube.read(cube.source, first, count, values, bands);
    for (size_t i = 0; i < count * bands; i++) // band 0 is bad, so the others move up
        right &= i % bands == bands - 1 ||
                 values[i] == (float)((int)((first * bands + i + 1) % 251) - below_0);
    check(right, "reading type %d, interleave %d, byte order %d", type, interleave, big_endian);
    free(values);
    cube_close(&cube);
    envi_close(&envi);
    fclose(file);
}

static void test_real_scene(size_t index) {
    const char *name = real_scenes[index].name;
    Scene *scene = real_scene(name);
    test_steps(PPI, name, scene, (Settings){0, 200, 1}, true);
    test_steps(KPPI, name, scene, (Settings){5, 5, 1}, true);
    test_steps(AMEE, name, scene, (Settings){5}, true);
    uint32_t *votes = votes_of(new_run(ladder_fast(ppi_ladder, device)), &commands[PPI], scene,
                               defaults(&commands[PPI], 1));
    double angle = mean_angle(name, scene, votes, real_scenes[index].materials);
    check(angle <= real_scenes[index].goal, "%s: PPI's endmembers are %.3f from the published",
          name, angle);
    free(votes);
    scene_free(scene);
}

// EXPECTED.csv's last column is the sum of a cube's values, bad bands too, as GDAL reads them.
static void test_real_files(void) {
    FILE *table = input_open(data_path("envi_headers/EXPECTED.csv"));
    char line[256];
    int files = 0;
    while (fgets(line, sizeof line, table)) {
        double expected = strtod(strrchr(line, ',') + 1, NULL), sum = 0;
        if (expected == 0) // the title, or a header without data
            continue;
        static Envi envi;
        envi_open(&envi, data_path("envi_headers/%s", strtok(line, ",")));
        memset(envi.bad, 0, sizeof envi.bad);
        envi.has_ignore = false;
        Scene *scene = scene_from(&envi);
        for (size_t i = 0; i < cube_pixels(&scene->cube) * scene->cube.bands; i++)
            sum += isnan(scene->values[i]) ? 0 : scene->values[i]; // an all-zero pixel is invalid
        check(close_to(expected, sum, 1e-8 * expected), "reading %s", line);
        scene_free(scene);
        envi_close(&envi);
        files++;
    }
    check(files > 0, "EXPECTED.csv lists cubes");
    fclose(table);
}

int main(int argc, char **argv) {
    check_start(argc, argv);
    for (int method = PPI; method <= AMEE; method++) {
        announce(commands[method].name, commands[method].ladder);
        test_strips(method, REPEATS, true);
        test_strips(method, HOLES, false);
    }
    test_shapes();
    if (small)
        return check_finish();

    test_known_angles();
    test_known_projections();
    test_generator();
    test_scaled_strips();
    test_small_groups();
    test_memory();
    test_planted();
    test_local_maximum();
    const int types[] = {1, 2, 3, 4, 5, 12, 13};
    for (size_t i = 0; i < COUNT(types); i++)
        for (Interleave interleave = BSQ; interleave <= BIP; interleave++)
            test_reader(interleave, types[i], (i + interleave) % 2);
    Scene *scene = generated_scene(40, 50, 224);
    for (int method = PPI; method <= AMEE; method++)
        test_steps(method, "scene", scene, (Settings){5, 20, 1}, true);
    scene_free(scene);
    if (data_path("hyperspectral")) {
        for (size_t i = 0; i < COUNT(real_scenes); i++)
            test_real_scene(i);
        test_real_files();
    }
    return check_finish();
}
