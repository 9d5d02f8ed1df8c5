// Chapter 6: `unmix` on mixtures of known materials, and its solver beside a search of all subsets.
#include "passes.h"
#include "unmixing.h"

enum { CORRUPT = 5 };

// Each has a common level, a peak of its own and a ripple. A high level makes them alike.
static float *make_spectra(size_t count, size_t bands, double level) {
    float *spectra = allocate(count * bands, sizeof *spectra);
    for (size_t k = 0; k < count; k++) {
        for (size_t b = 0; b < bands; b++) {
            double off = (double)count * ((double)b + 0.5) / (double)bands - (double)k - 0.5;
            spectra[k * bands + b] =
                (float)(level + 0.7 / (1 + off * off) + 0.03 * sin((double)(b * (k + 1))));
        }
    }
    return spectra;
}

static size_t corrupt_pixel(const Scene *scene, size_t i) {
    return cube_pixels(&scene->cube) * (2 * i + 1) / (2 * CORRUPT);
}

// Each of five pixels gets a spike in a band of its own.
static void corrupt(Scene *scene, float height) {
    size_t bands = scene->cube.bands;
    for (size_t i = 0; i < CORRUPT; i++)
        scene->values[corrupt_pixel(scene, i) * bands + i * bands / CORRUPT] =
            height * (float)(i + 4);
}

static char *save(Names names, const void *context) {
    const Unmixing *u = context;
    char command[64];
    sprintf(command, "unmix --endmembers %zu --iterations 300", u->count);
    return save_scene(names, u->scene, command);
}

static void use_case(TrialUse *use, const char *name, Unmixing *u) {
    const Cube *cube = &u->scene->cube;
    use((Trial){&unmix_ladder, cube_pixels(cube) * cube->bands, attempt_unmixing, save, u},
        "hyperspectral unmix: %s, %u x %u x %u, %zu materials", name, cube->lines, cube->samples,
        cube->bands, u->count);
}

static Unmixing unmixing_of(const Scene *scene, size_t count) {
    return (Unmixing){scene, ppi_votes(scene, 300, 1), count, {0, 300, 1}};
}

// The mean angle from each true spectrum to the nearest that was found.
static double angle_to_truth(const float *truth, const Materials *m, size_t bands) {
    double sum = 0;
    for (size_t k = 0; k < m->count; k++) {
        double least = INFINITY;
        for (size_t j = 0; j < m->count; j++)
            least = fmin(least, spectral_angle(truth + k * bands, m->spectra + j * bands, bands));
        sum += least;
    }
    return sum / (double)m->count;
}

static void check_truth(const char *name, const Unmixing *u, const float *truth) {
    const Materials *m = &u->expected;
    size_t named = 0;
    for (size_t i = 0; i < m->lone_count * CORRUPT; i++)
        named += m->lone[i / CORRUPT] == corrupt_pixel(u->scene, i % CORRUPT);
    check(named == CORRUPT && m->lone_count == CORRUPT,
          "%s: %zu pixels are lone, of which %zu are corrupt", name, m->lone_count, named);
    double angle = angle_to_truth(truth, m, u->scene->cube.bands);
    check(m->outcome == UNMIXED && angle <= 0.02, "%s: the materials are %.4f from the true ones",
          name, angle);
}

// A mixture with noise at 30 dB, corrupt pixels and holes, times `scale`.
static void test_mixture(const char *name, size_t count, const uint32_t shape[3], float spike,
                         float scale) {
    size_t bands = shape[2];
    float *truth = make_spectra(count, bands, 0.1);
    Scene *scene = mix(truth, count, shape, 0.0316);
    for (size_t i = 0; i < cube_pixels(&scene->cube) * bands; i++)
        scene->values[i] = i / bands % 37 == 2 ? NAN : scene->values[i] * scale;
    corrupt(scene, spike * scale);
    size_t max_buffer = device->max_buffer;
    device->max_buffer = SIZE_MAX; // a test of strips poses with less than PPI needs
    Unmixing u = unmixing_of(scene, count);
    device->max_buffer = max_buffer;
    use_case(try_steps, name, &u);
    if (!for_checker() && !small)
        check_truth(name, &u, truth);
    unmixing_free(&u);
    scene_free(scene);
    free(truth);
}

// The normal equations of the materials in `subset`, by Gaussian elimination. Returns how much of
// the pixel's square they explain, or -1 if a coefficient is negative.
static long double fit_subset(long double gram[][MAX_MATERIALS], const long double *dots,
                              size_t count, unsigned subset, long double *a) {
    long double m[12][13], explained = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count; j++)
            m[i][j] = subset >> i & subset >> j & 1 ? gram[i][j] : i == j;
        m[i][count] = subset >> i & 1 ? dots[i] : 0;
    }
    for (size_t pivot = 0; pivot < count; pivot++)
        for (size_t i = 0; i < count; i++)
            for (size_t j = count + 1; i != pivot && j-- > pivot;)
                m[i][j] -= m[i][pivot] / m[pivot][pivot] * m[pivot][j];
    for (size_t i = 0; i < count; i++) {
        a[i] = m[i][count] / m[i][i];
        if (a[i] < 0)
            return -1;
        explained += a[i] * dots[i];
    }
    return explained;
}

// How far a pixel's maps, which lie `plane` apart, are from the best fit of all the subsets.
static double miss_of(const float *spectra, size_t count, size_t bands, const float *pixel,
                      const float *maps, size_t plane) {
    long double gram[12][MAX_MATERIALS], dots[12], a[12], best[12] = {0}, most = 0, sum = 0;
    for (size_t i = 0; i < count; i++) {
        dots[i] = inner(spectra + i * bands, pixel, bands);
        for (size_t j = 0; j < count; j++)
            gram[i][j] = inner(spectra + i * bands, spectra + j * bands, bands);
    }
    for (unsigned subset = 1; subset < 1u << count; subset++) {
        long double explained = fit_subset(gram, dots, count, subset, a);
        if (explained > most)
            most = explained, memcpy(best, a, count * sizeof *a);
    }
    for (size_t k = 0; k < count; k++)
        sum += best[k] *= sqrtl(gram[k][k]);
    double miss =
        fabs(maps[count * plane] - (double)sqrtl(fmaxl(1 - most / inner(pixel, pixel, bands), 0)));
    for (size_t k = 0; k < count; k++)
        miss += fabs(maps[k * plane] - (double)(sum > 0 ? best[k] / sum : 0));
    return miss;
}

// The solver alone, with the true spectra. The first pixel points away from all of them.
static void test_solver(const char *name, const float *spectra, size_t count, uint32_t bands,
                        double noise) {
    enum { LINES = 31, SAMPLES = 33, PIXELS = LINES * SAMPLES, SEARCHED = 12 };
    Scene *scene = mix(spectra, count, (uint32_t[]){LINES, SAMPLES, bands}, noise);
    for (size_t b = 0; b < bands; b++)
        scene->values[b] *= -1;
    Basis basis = basis_of(spectra, count, bands);
    float *maps = allocate(PIXELS * (count + 1), sizeof *maps);
    map_reference((Spectra){PIXELS, bands, scene->values}, &basis, maps);
    double miss = 0;
    for (size_t pixel = 0; pixel < SEARCHED && count <= 12; pixel++)
        miss += miss_of(spectra, count, bands, scene->values + pixel * bands, maps + pixel, PIXELS);
    if (count <= 12)
        check(miss < 1e-4, "%s: the reference's solver is %g from the best of all subsets", name,
              miss);

    static const uint8_t none[PIXELS];
    FOR_EACH_STEP(step, &unmix_ladder) {
        poison(maps, PIXELS * (count + 1) * sizeof *maps);
        Passes *passes = passes_start(new_run(step), &scene->cube, count);
        set_aside(passes, none);
        map_pixels(passes, &basis, maps);
        passes_finish(passes);
        check(maps_are_right(scene, spectra, count, maps),
              "step %s: the solver on %s, with noise of %g", step->name, name, noise);
    }
    free(maps);
    basis_free(&basis);
    scene_free(scene);
}

static void test_solvers(void) {
    const struct {
        const char *name;
        uint32_t count, bands;
        double level;
    } kinds[] = {{"5 materials in 5 bands", 5, 5, 0.1},
                 {"12 materials", 12, 224, 0.1},
                 {"12 materials that are much alike", 12, 101, 8},
                 {"the most materials", MAX_MATERIALS, 200, 0.1}};
    for (size_t i = 0; i < (exhaustive ? COUNT(kinds) : 1); i++) {
        float *spectra = make_spectra(kinds[i].count, kinds[i].bands, kinds[i].level);
        test_solver(kinds[i].name, spectra, kinds[i].count, kinds[i].bands, 0);
        test_solver(kinds[i].name, spectra, kinds[i].count, kinds[i].bands, 0.0316);
        free(spectra);
    }
}

// Library spectra of twelve minerals, some of which are nearly mixtures of the others.
static void test_minerals(void) {
    enum { MINERALS = 12, BANDS = 224 };
    float *spectra = read_columns(data_path("hyperspectral/cuprite_12_minerals_aviris224.csv"), 3,
                                  MINERALS, BANDS);
    test_solver("minerals", spectra, MINERALS, BANDS, 0);
    test_solver("minerals", spectra, MINERALS, BANDS, 0.0316);

    Scene *scene = mix(spectra, 5, (uint32_t[]){60, 60, BANDS}, 0.0316);
    corrupt(scene, 3);
    Unmixing u = unmixing_of(scene, 5);
    use_case(try_steps, "five minerals", &u);
    check_truth("five minerals", &u, spectra);
    unmixing_free(&u);
    scene_free(scene);
    free(spectra);
}

// Without noise, the materials come out as they went in, and one more cannot be found.
static void test_clean_mixture(void) {
    float *truth = make_spectra(5, 40, 0.1);
    Scene *scene = mix(truth, 5, (uint32_t[]){20, 21, 40}, 0);
    Unmixing u = unmixing_of(scene, 5);
    use_case(try_steps, "without noise", &u);
    check(for_checker() ||
              (u.expected.lone_count == 0 && angle_to_truth(truth, &u.expected, 40) < 1e-6),
          "a clean mixture gives its materials");
    u.count = 12;
    use_case(try_steps, "too few materials", &u);
    check(for_checker() || (u.expected.outcome == FEW_CORNERS && u.expected.count == 5),
          "a clean mixture has no further corner");
    unmixing_free(&u);
    scene_free(scene);
    free(truth);
}

// In pure noise every corner is lone, so the votes run out.
static void test_endless_picks(void) {
    Scene *scene = scene_of_kind(RANDOM, 30, 30, 400);
    Unmixing u = {scene, ppi_votes(scene, 20, 1), 5, {0, 20, 1}};
    attempt_unmixing(new_run(NULL), &u);
    check(u.expected.outcome == ALL_LONE, "noise has %zu lone pixels", u.expected.lone_count);
    check(attempt_unmixing(new_run(ladder_fast(&unmix_ladder, device)), &u),
          "fast: the votes run out");
    unmixing_free(&u);
    scene_free(scene);
}

// So many hot pixels take all the votes of the first round. Some bands have three of them.
static void test_hot_pixels(void) {
    enum { HOT = 60, BANDS = 100 };
    float *truth = make_spectra(5, BANDS, 0.1);
    Scene *scene = mix(truth, 5, (uint32_t[]){40, 40, BANDS}, 0.01);
    for (size_t i = 0; i < HOT; i++)
        scene->values[(26 * i + 1) * BANDS + i % 28] = 60;
    Unmixing u = unmixing_of(scene, 5);
    use_case(try_steps, "hot pixels", &u);
    double angle = u.expected.outcome == UNMIXED ? angle_to_truth(truth, &u.expected, BANDS) : NAN;
    check(u.expected.lone_count == HOT && angle <= 0.01,
          "%zu hot pixels are lone, and the materials are %.4f off", u.expected.lone_count, angle);
    unmixing_free(&u);
    scene_free(scene);
    free(truth);
}

static void test_real_scenes(void) {
    for (size_t i = 0; i < COUNT(real_scenes); i++) {
        Scene *scene = real_scene(real_scenes[i].name);
        Unmixing u = unmixing_of(scene, real_scenes[i].materials);
        use_case(try_steps, real_scenes[i].name, &u);
        double angle = unmixed_angle(i, scene, 1);
        check(angle <= real_scenes[i].unmixed_goal, "%s: the materials are %.3f from the published",
              real_scenes[i].name, angle);
        unmixing_free(&u);
        scene_free(scene);
    }
    test_minerals();
}

static void test_devices(const uint32_t shape[3]) {
    if (exhaustive) // the other kind has builds of its own
        device->is_cpu = !device->is_cpu;
    device->shares_memory = false;
    test_mixture(exhaustive ? "as on the other kind of device" : "copied to the device", 5, shape,
                 3, 1);
    check_reset();
    device->max_buffer = (size_t)shape[0] * shape[1] * shape[2] * sizeof(float) / (small ? 2 : 3);
    test_mixture("in strips", 5, shape, 3, 1);
    device->shares_memory = false;
    if (!small)
        test_mixture("in strips, copied to the device", 5, shape, 3, 1);
    check_reset();
}

void test_unmix(void) {
    const uint32_t usual[3] = {45, 47, 61}, tiny[3] = {13, 11, 10}, *shape = small ? tiny : usual;
    test_mixture("a mixture", 5, shape, 3, 1);
    test_devices(shape);
    if (small)
        return;
    if (exhaustive) { // each number of materials has builds of its own
        test_mixture("two materials", 2, shape, 3, 1);
        test_mixture("twelve materials", 12, (uint32_t[]){70, 71, 224}, 3, 1);
    }
    test_mixture("huge values", 5, shape, 3, 1e37f);
    test_mixture("tiny values", 5, shape, 3, 1e-33f);
    test_mixture("huge spikes", 5, shape, 1e30f, 1);
    if (exhaustive)
        test_clean_mixture();
    if (for_checker())
        return;
    test_solvers();
    test_hot_pixels();
    if (exhaustive)
        test_endless_picks();
    if (exhaustive && data_path("hyperspectral"))
        test_real_scenes();
}

void time_unmix(void) {
    float *truth = make_spectra(12, 224, 0.1);
    Scene *scene = mix(truth, 12, (uint32_t[]){100, 100, 224}, 0.0316);
    Unmixing u = unmixing_of(scene, 12);
    use_case(time_steps, "a mixture", &u);
    unmixing_free(&u);
    scene_free(scene);
    free(truth);
}
