// Chapter 6's ladders. Every variant is credited with two operations for each band of a projection,
// and in AMEE with three for each band of a pixel's different pairs.
#include "bench.h"
#include "unmixing.h"

typedef struct {
    Method method;
    const Scene *scene;
    Settings settings;
    Bounds bounds;
    uint32_t *proven; // the exact votes, where the bounds would take too long
} Case;

static bool same(const Case *c, const uint32_t *known, const uint32_t *votes) {
    return known && memcmp(votes, known, cube_pixels(&c->scene->cube) * sizeof *votes) == 0;
}

static bool attempt(Run *run, void *context) {
    Case *c = context;
    uint32_t *votes = votes_of(run, c->method, c->scene, c->settings);
    bool right = c->proven ? same(c, c->proven, votes) : within(&c->bounds, votes);
    free(votes);
    return right;
}

// A step stands in for the reference, once it has been right on a brief case.
static void prove(Case *c, const char *name, const Scene *scene, Settings settings) {
    const Step *step = ladder_find(ladders[c->method], name);
    Case brief = {c->method, scene, settings, .bounds = bounds_of(c->method, scene, settings)};
    if (!attempt(new_run(step), &brief))
        fail("%s: %s is wrong, so it cannot stand in for the reference", method_names[c->method],
             name);
    bounds_free(&brief.bounds);
    c->proven = votes_of(new_run(step), c->method, c->scene, c->settings);
}

typedef enum { WITH_REFERENCE, ALL_STEPS, ONLY_FAST } Variants;

static void bench(int method, const Scene *scene, const char *kind, Settings settings,
                  Variants variants) {
    const Cube *cube = &scene->cube;
    Case c = {method, scene, settings};
    // The steps of PPI and KPPI agree exactly. The brief case has the same cube,
    // and about as much work as one iteration of KPPI.
    if (variants != WITH_REFERENCE && method != AMEE)
        prove(&c, "original", scene,
              (Settings){settings.window, method == PPI ? 25 : 1, settings.seed});
    else
        c.bounds = bounds_of(c.method, scene, settings);
    double w = settings.window, n = settings.iterations;
    double each[] = {[PPI] = 2 * n, [KPPI] = 2 * n * w * w, [AMEE] = 3 * 2 * w * (w - 1)};
    char *name = format_text("hyperspectral %s", method_names[method]);
    char input[128];
    int length = sprintf(input, "%ux%ux%u %s", cube->lines, cube->samples, cube->bands, kind);
    if (method != PPI)
        length += sprintf(input + length, " window %u", settings.window);
    if (method != AMEE)
        sprintf(input + length, " iterations %u", settings.iterations);
    double operations = each[method] * (double)cube_pixels(cube) * cube->bands;
    Bench work = {name, input, ladders[method], operations, "GFLOP/s", attempt, &c};
    if (variants == WITH_REFERENCE)
        bench_ladder(&work);
    else
        bench_steps(&work, variants == ONLY_FAST ? "fast" : NULL);
    free(name);
    free(c.proven);
    bounds_free(&c.bounds);
}

static Settings usual_settings(int method) {
    if (must_spare_display())
        return (Settings){5, method == PPI ? 256 : 32, 1};
    return method == PPI && device->is_cpu ? (Settings){5, 1000, 1} : defaults(method, 1);
}

// The reference would take minutes with this window. So `pairs` stands in for it, once it has been
// right on a small cube, and a near tie may move one vote in 10,000.
static bool attempt_beside_pairs(Run *run, void *context) {
    const Case *c = context;
    uint32_t *votes = votes_of(run, c->method, c->scene, c->settings);
    size_t pixels = cube_pixels(&c->scene->cube), differing = 0;
    for (size_t i = 0; i < pixels; i++)
        differing += votes[i] != c->proven[i];
    free(votes);
    return differing <= 2 * divide_up(pixels, 10000);
}

static void bench_large_window(const Scene *scene) {
    const Cube *cube = &scene->cube;
    Scene *little = generated_scene(16, 16, cube->bands);
    Case c = {AMEE, scene, {9}};
    prove(&c, "pairs", little, c.settings);
    scene_free(little);
    char *input = format_text("%ux%ux%u scene window 9", cube->lines, cube->samples, cube->bands);
    bench_steps(&(Bench){"hyperspectral amee", input, &amee_ladder,
                         3.0 * 2 * 9 * 8 * (double)cube_pixels(cube) * cube->bands, "GFLOP/s",
                         attempt_beside_pairs, &c},
                "vectors registers separable");
    free(input);
    free(c.proven);
}

// The work after PPI. It is credited with one read of the cube, although it makes a dozen or more.
static void bench_unmix(uint32_t lines, uint32_t samples) {
    enum { MATERIALS = 12, BANDS = 224 };
    float spectra[MATERIALS * BANDS];
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT(spectra); i++)
        spectra[i] = (float)random_unit(&seed);
    Scene *scene = mix(spectra, MATERIALS, (uint32_t[]){lines, samples, BANDS}, 0.01);
    const Cube *cube = &scene->cube;
    Unmixing u = {scene, fast_votes(PPI, scene, usual_settings(PPI)), MATERIALS,
                  usual_settings(PPI)};
    char *input = format_text("%ux%ux%u mixture materials %d", cube->lines, cube->samples,
                              cube->bands, MATERIALS);
    bench_ladder(&(Bench){"hyperspectral unmix", input, &unmix_ladder,
                          (double)cube_pixels(cube) * cube->bands * sizeof(float), "GB/s",
                          attempt_unmixing, &u});
    free(input);
    unmixing_free(&u);
    scene_free(scene);
}

// A GPU's cube is too large for the reference, which it meets on the document's 10,000 windows.
static void bench_ladders(void) {
    Scene *scene = generated_scene(bench_size(200, 100), bench_size(200, 100), 224);
    for (int method = PPI; method <= AMEE; method++)
        bench(method, scene, "scene", usual_settings(method), WITH_REFERENCE);
    if (!device->is_cpu) {
        scene_free(scene);
        scene = generated_scene(bench_size(0, 614), bench_size(0, 512), 224);
        for (int method = PPI; method <= AMEE; method++)
            bench(method, scene, "scene", usual_settings(method), ALL_STEPS);
    }
    bench_large_window(scene);
    bench_unmix(scene->cube.lines, scene->cube.samples);
    scene_free(scene);
}

static void sweep_fast(void) {
    uint32_t lines = bench_size(200, 614), samples = bench_size(200, 512);
    for (int kind = 0; kind < 3; kind++) { // the usual cube, a tenth of it, and a constant one
        Scene *scene = generated_scene(kind == 1 ? divide_up(lines, 10) : lines, samples, 224);
        for (size_t i = 0; kind == 2 && i < cube_pixels(&scene->cube) * 224; i++)
            scene->values[i] = 1;
        for (int method = PPI; method <= AMEE; method++)
            bench(method, scene, kind == 2 ? "constant" : "scene", usual_settings(method),
                  ONLY_FAST);
        scene_free(scene);
    }
}

static void print_accuracy(void) {
    printf(
        "\nMean angle from the endmembers to the published spectra, for the seeds 1 to 5, on %s\n",
        device->name);
    for (size_t i = 0; i < COUNT(real_scenes); i++) {
        const char *name = real_scenes[i].name;
        Scene *scene = real_scene(name);
        for (int method = PPI; method <= AMEE; method++) {
            printf("  %-13s %-5s", name, method_names[method]);
            for (uint32_t seed = 1; seed <= (method == AMEE ? 1 : 5); seed++)
                printf(" %.4f", mean_angle(name, scene, real_scenes[i].materials, method, seed));
            printf("\n");
        }
        printf("  %-13s unmix", name);
        for (uint32_t seed = 1; seed <= 5; seed++)
            printf(" %.4f", unmixed_angle(i, scene, seed));
        printf("\n");
        scene_free(scene);
    }
}

int main(int argc, char **argv) {
    if (!bench_start(argc, argv)) {
        bench_ladders();
        return bench_finish();
    }
    if (data_path("hyperspectral"))
        print_accuracy();
    else
        printf("Left out: the accuracy on real scenes, which needs DATA.\n");
    sweep_fast();
    return bench_finish();
}
