// What chapter 6's test, benchmark and comparison share: cubes in memory, and the votes that are
// right.
#ifndef CASES_H
#define CASES_H

#include "endmembers.h"
#include "envi.h"
#include "ladders.h"
#include "trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const method_names[] = {"ppi", "kppi", "amee"};
static const Ladder *const ladders[] = {&ppi_ladder, &kppi_ladder, &amee_ladder};

typedef struct {
    Cube cube;
    float *values;
    size_t longest_read; // in pixels
    int percent_at_read; // the progress at the latest
} Scene;

static inline void scene_read(void *source, size_t first, size_t count, float *values,
                              size_t pitch) {
    Scene *scene = source;
    size_t bands = scene->cube.bands;
    scene->longest_read = MAX(scene->longest_read, count);
    scene->percent_at_read = percent_done;
    for (size_t i = 0; i < count; i++)
        memcpy(values + i * pitch, scene->values + (first + i) * bands, bands * sizeof *values);
}

// Takes over `values`. If that is NULL, they are not set.
static inline Scene *scene_of(uint32_t lines, uint32_t samples, uint32_t bands, float *values) {
    Scene *scene = allocate(1, sizeof *scene);
    *scene = (Scene){{lines, samples, bands, scene_read, scene},
                     values ? values : allocate((size_t)lines * samples * bands, sizeof *values)};
    return scene;
}

static inline Scene *generated_scene(uint32_t lines, uint32_t samples, uint32_t bands) {
    return scene_of(lines, samples, bands, scene_cube(lines, samples, bands));
}

typedef enum { RANDOM, CONSTANT, REPEATS, HOLES, KINDS } Kind;

static inline Scene *scene_of_kind(Kind kind, uint32_t lines, uint32_t samples, uint32_t bands) {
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

static inline Scene *scene_from(Envi *envi) {
    Cube cube = cube_open(envi);
    Scene *scene = scene_of(cube.lines, cube.samples, cube.bands, NULL);
    cube.read(cube.source, 0, cube_pixels(&cube), scene->values, cube.bands);
    cube_close(&cube);
    return scene;
}

static inline Scene *real_scene(const char *name) {
    static Envi envi;
    envi_open(&envi, data_path("hyperspectral/%s.hdr", name));
    Scene *scene = scene_from(&envi);
    envi_close(&envi);
    return scene;
}

static inline void scene_free(Scene *scene) {
    free(scene->values);
    free(scene);
}

static inline uint32_t *votes_of(Run *run, Method method, const Scene *scene, Settings settings) {
    uint32_t *votes = allocate(cube_pixels(&scene->cube), sizeof *votes);
    poison(votes, cube_pixels(&scene->cube) * sizeof *votes);
    count_purity(run, method, &scene->cube, &settings, votes);
    return votes;
}

static inline uint32_t *fast_votes(Method method, const Scene *scene, Settings settings) {
    return votes_of(new_run(ladder_fast(ladders[method], device)), method, scene, settings);
}

// Writes the scene to a file, and returns the command line for it. `command` includes its flags.
static inline char *save_scene(Names names, const Scene *scene, const char *command) {
    const Cube *cube = &scene->cube;
    char *path = format_text("%s.f32", names.in);
    fwrite(scene->values, sizeof(float), cube_pixels(cube) * cube->bands, output_open(path));
    free(path);
    return format_text(
        "hyperspectral %s --shape %ux%ux%u --type f32 --interleave bip %s.f32 %s.hdr", command,
        cube->lines, cube->samples, cube->bands, names.in, names.out);
}

// Rounding may give a vote to any pixel whose score is within 1e-5 of the best, but never to one
// that repeats an earlier pixel. So each pixel has a least and a most number of votes. The scale of
// a projection is the longest spectrum in the set, and amee_slack() has that of AMEE's sums.
typedef struct {
    const Scene *scene;
    double *lengths;
    uint32_t *least, *most;
    size_t total;
} Bounds;

// AMEE votes for the highest score, and the others for the lowest too.
static inline void widen_bounds(Bounds *bounds, Method method, const Scores *set) {
    const Scene *scene = bounds->scene;
    double slack = method == AMEE ? amee_slack(&scene->cube, set) : 0;
    for (size_t i = 0; i < set->count && method != AMEE; i++)
        slack = MAX(slack, 1e-5 * bounds->lengths[set->pixels[i]]);
    for (int sign = method == AMEE ? 1 : -1; sign <= 1; sign += 2) {
        size_t best = best_of(set, sign), close = 0;
        for (size_t i = 0; i < set->count; i++) {
            bool may = may_win(&scene->cube, scene->values, set, i, best, slack);
            bounds->most[set->pixels[i]] += may;
            close += may;
        }
        bounds->least[set->pixels[best]] += close == 1;
        bounds->total++;
    }
}

static inline void score_all(Bounds *bounds, Method method, Settings settings) {
    const Cube *cube = &bounds->scene->cube;
    const float *values = bounds->scene->values;
    Scores set = scores_new(cube_pixels(cube));
    list_all(cube, values, &set);
    for (uint32_t s = 0; method == PPI && s < settings.iterations && set.count > 0; s++) {
        project_skewer(cube, values, settings.seed, s, &set);
        widen_bounds(bounds, method, &set);
    }
    for (size_t centre = 0; method == KPPI && centre < cube_pixels(cube); centre++) {
        list_window(cube, values, settings.window, centre, &set);
        for (uint32_t i = 0; i < settings.iterations && set.count >= 2; i++) {
            project_window(cube, values, settings.seed, centre, i, &set);
            widen_bounds(bounds, method, &set);
        }
    }
    for (size_t centre = 0; method == AMEE && centre < cube_pixels(cube); centre++)
        if (amee_winner(cube, values, settings.window, centre, &set) != NO_PIXEL)
            widen_bounds(bounds, method, &set);
    scores_free(&set);
}

static inline double inner(const float *a, const float *b, size_t bands) {
    double sum = 0;
    for (size_t i = 0; i < bands; i++)
        sum += (double)a[i] * b[i];
    return sum;
}

static inline Bounds bounds_of(Method method, const Scene *scene, Settings settings) {
    size_t pixels = cube_pixels(&scene->cube), bands = scene->cube.bands;
    Bounds bounds = {scene, allocate(pixels, sizeof(double)), allocate(pixels, sizeof(uint32_t)),
                     allocate(pixels, sizeof(uint32_t))};
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        const float *spectrum = scene->values + pixel * bands;
        bounds.lengths[pixel] = sqrt(inner(spectrum, spectrum, bands));
        bounds.least[pixel] = bounds.most[pixel] = 0;
    }
    score_all(&bounds, method, settings);
    return bounds;
}

// Tells the first mismatch.
static inline bool within(const Bounds *bounds, const uint32_t *votes) {
    size_t total = 0;
    for (size_t pixel = 0; pixel < cube_pixels(&bounds->scene->cube); pixel++) {
        total += votes[pixel];
        if (votes[pixel] >= bounds->least[pixel] && votes[pixel] <= bounds->most[pixel])
            continue;
        size_t line = pixel / bounds->scene->cube.samples,
               sample = pixel % bounds->scene->cube.samples;
        if (bounds->least[pixel] == bounds->most[pixel])
            return mismatch("votes at line %zu, sample %zu: expected %u, found %u", line, sample,
                            bounds->most[pixel], votes[pixel]);
        return mismatch("votes at line %zu, sample %zu: expected %u to %u, found %u", line, sample,
                        bounds->least[pixel], bounds->most[pixel], votes[pixel]);
    }
    return total == bounds->total ||
           mismatch("votes in all: expected %zu, found %zu", bounds->total, total);
}

static inline void bounds_free(Bounds *bounds) {
    free(bounds->lengths);
    free(bounds->least);
    free(bounds->most);
}

static inline double spectral_angle(const float *a, const float *b, size_t bands) {
    return acos(MIN(1, inner(a, b, bands) / sqrt(inner(a, a, bands) * inner(b, b, bands))));
}

// The least sum of the angles, over all the ways to pair each of `count` true spectra with one of
// those found. `taken` has a bit for each of the latter that is paired already.
static inline double least_angles(const float *truth, const float *found, size_t count,
                                  size_t bands, unsigned taken) {
    double best = taken + 1 == 1u << count ? 0 : INFINITY;
    for (size_t k = 0; k < count; k++)
        if (!(taken >> k & 1))
            best =
                fmin(best, spectral_angle(truth, found + k * bands, bands) +
                               least_angles(truth + bands, found, count, bands, taken | 1u << k));
    return best;
}

// The spectra in a CSV with a row for each band, after its first `skipped` columns.
static inline float *read_columns(const char *path, int skipped, size_t count, size_t bands) {
    size_t bytes;
    char *table = read_all(path, 1 << 20, &bytes), *next = table;
    float *spectra = allocate(count * bands, sizeof *spectra);
    for (size_t b = 0; b < bands; b++) {
        next += strcspn(next, "\n");
        for (int column = -skipped; column < (int)count; column++) {
            float value = *next ? strtof(next + 1, &next) : NAN;
            if (column >= 0)
                spectra[column * bands + b] = value;
        }
    }
    free(table);
    return spectra;
}

// The mean angle between a real scene's `count` published spectra and those that were found.
static inline double angle_to_published(const char *name, const float *spectra, size_t count,
                                        size_t bands) {
    float *truth =
        read_columns(data_path("hyperspectral/%s.endmembers.csv", name), 1, count, bands);
    double sum = least_angles(truth, spectra, count, bands, 0);
    free(truth);
    return sum / (double)count;
}

static inline Settings defaults(Method method, uint32_t seed) {
    return (Settings){5, method == PPI ? 10000 : 100, seed};
}

// The same for the endmembers that a method finds with its default flags.
static inline double mean_angle(const char *name, const Scene *scene, size_t count, Method method,
                                uint32_t seed) {
    uint32_t pixels[8], *votes = fast_votes(method, scene, defaults(method, seed));
    size_t found = find_endmembers(&scene->cube, votes, SIZE_MAX, count, pixels);
    float *spectra = read_spectra(&scene->cube, pixels, found);
    double angle =
        found == count ? angle_to_published(name, spectra, count, scene->cube.bands) : NAN;
    free(spectra);
    free(votes);
    return angle;
}

static const struct {
    const char *name;
    size_t materials;
    double goal, unmixed_goal; // the mean angles of PPI and of `unmix`
} real_scenes[] = {{"samson", 3, 0.075, 0.03}, {"jasper_ridge", 4, 0.15, 0.07}};

// The parts of the test that have files of their own.
void test_endmembers(void);
void test_files(void);
void test_generator(void);
void test_unmix(void);
void time_unmix(void);

#endif
