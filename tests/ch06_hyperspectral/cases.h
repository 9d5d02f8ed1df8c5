// What chapter 6's test, benchmark and race share: cubes in memory, and the votes that are right.
#ifndef CASES_H
#define CASES_H

#include "endmembers.h"
#include "envi.h"
#include "ladder.h"
#include "simplex.h"
#include "trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    Method method;
    const Ladder *ladder;
} Command;
static const Command commands[] = {
    {"ppi", PPI, &ppi_ladder}, {"kppi", KPPI, &kppi_ladder}, {"amee", AMEE, &amee_ladder}};

// The one step of PPI and KPPI that does not add up a projection with fma(), band after band.
static inline bool is_tensor(const Step *step) {
    return step && strcmp(step->name, "tensor") == 0;
}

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

static inline uint32_t *votes_of(Run *run, const Command *command, const Scene *scene,
                                 Settings settings) {
    uint32_t *votes = allocate(cube_pixels(&scene->cube), sizeof *votes);
    poison(votes, cube_pixels(&scene->cube) * sizeof *votes);
    count_purity(run, command->method, &scene->cube, &settings, votes);
    return votes;
}

// Rounding may give a vote to any pixel whose score is within 1e-5 of the best, but never to one
// that repeats an earlier pixel. So each pixel has a least and a most number of votes. The scale of
// a projection is the longest spectrum in the set, and that of AMEE's sums is the largest.
// Besides, each angle in two such sums may be off by the rounding of its unit vectors.
typedef struct {
    const Scene *scene;
    double *lengths;
    uint32_t *least, *most;
    size_t total;
} Bounds;

static inline void allow_winners(Bounds *bounds, const Scores *set, Method method, double sign) {
    size_t bands = bounds->scene->cube.bands, close = 0, best = 0;
    const float *values = bounds->scene->values;
    const uint32_t *pixels = set->pixels;
    const double *scores = set->of;
    double scale = 0;
    for (size_t i = 0; i < set->count; i++) {
        best = sign * scores[i] > sign * scores[best] ? i : best;
        scale = MAX(scale, method != AMEE ? bounds->lengths[pixels[i]] : scores[i]);
    }
    double slack = 1e-5 * scale;
    if (method == AMEE && scale > 0) // parallel spectra tie exactly
        slack += 2 * (double)(set->count - 1) * 1e-7 * sqrt((double)bands);
    for (size_t i = 0; i < set->count; i++) {
        bool may_win = fabs(scores[i] - scores[best]) <= slack;
        for (size_t earlier = 0; earlier < i && may_win; earlier++)
            may_win =
                scores[earlier] != scores[i] ||
                memcmp((const char *)(values + pixels[earlier] * bands),
                       (const char *)(values + pixels[i] * bands), bands * sizeof *values) != 0;
        bounds->most[pixels[i]] += may_win;
        close += may_win;
    }
    bounds->least[pixels[best]] += close == 1;
    bounds->total++;
}

static inline void widen_bounds(Bounds *bounds, Method method, const Scores *set) {
    allow_winners(bounds, set, method, 1);
    if (method != AMEE)
        allow_winners(bounds, set, method, -1);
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
    for (size_t centre = 0; method != PPI && centre < cube_pixels(cube); centre++) {
        list_window(cube, values, settings.window, centre, &set);
        for (uint32_t i = 0; i < (method == AMEE ? 1 : settings.iterations) && set.count >= 2;
             i++) {
            if (method == AMEE)
                sum_angles(cube, values, &set);
            else
                project_window(cube, values, settings.seed, centre, i, &set);
            widen_bounds(bounds, method, &set);
        }
    }
    scores_free(&set);
}

static inline Bounds bounds_of(const Command *command, const Scene *scene, Settings settings) {
    size_t pixels = cube_pixels(&scene->cube), bands = scene->cube.bands;
    Bounds bounds = {scene, allocate(pixels, sizeof(double)), allocate(pixels, sizeof(uint32_t)),
                     allocate(pixels, sizeof(uint32_t))};
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        double square = 0;
        for (size_t i = pixel * bands; i < (pixel + 1) * bands; i++)
            square += (double)scene->values[i] * scene->values[i];
        bounds.lengths[pixel] = sqrt(square);
        bounds.least[pixel] = bounds.most[pixel] = 0;
    }
    score_all(&bounds, command->method, settings);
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

enum { MOST_MATERIALS = 4 };

// The least sum of the angles, over all the ways to pair the rows from `row` on with free columns.
static inline double best_pairing(double angles[][MOST_MATERIALS], size_t count, size_t row,
                                  unsigned taken) {
    double best = row < count ? INFINITY : 0;
    for (size_t column = 0; column < count; column++)
        if (!(taken >> column & 1))
            best = fmin(best, angles[row][column] +
                                  best_pairing(angles, count, row + 1, taken | 1u << column));
    return best;
}

// The mean angle between a real scene's `count` published spectra and those that were found.
static inline double angle_to_published(const char *name, const float *spectra, size_t count,
                                        size_t bands) {
    size_t bytes;
    char *table = read_all(data_path("hyperspectral/%s.endmembers.csv", name), 1 << 20, &bytes);
    double dots[MOST_MATERIALS][MOST_MATERIALS] = {{0}}, squares[2][MOST_MATERIALS] = {{0}};
    char *next = table;
    for (size_t b = 0; b < bands; b++) {
        next += strcspn(next, "\n");
        next += strcspn(next, ","); // past the band's number
        for (size_t m = 0; m < count && *next; m++) {
            double published = strtod(next + 1, &next);
            squares[0][m] += published * published;
            squares[1][m] += pow(spectra[m * bands + b], 2);
            for (size_t e = 0; e < count; e++)
                dots[m][e] += published * spectra[e * bands + b];
        }
    }
    free(table);
    for (size_t m = 0; m < count; m++)
        for (size_t e = 0; e < count; e++)
            dots[m][e] = acos(MIN(1, dots[m][e] / sqrt(squares[0][m] * squares[1][e])));
    return best_pairing(dots, count, 0, 0) / (double)count;
}

static inline double mean_angle(const char *name, const Scene *scene, const uint32_t *votes,
                                size_t count) {
    uint32_t pixels[MOST_MATERIALS];
    if (find_endmembers(&scene->cube, votes, SIZE_MAX, count, pixels) != count)
        return NAN;
    float *spectra = read_spectra(&scene->cube, pixels, count);
    double angle = angle_to_published(name, spectra, count, scene->cube.bands);
    free(spectra);
    return angle;
}

static inline Settings defaults(const Command *command, uint32_t seed) {
    return (Settings){5, command == &commands[PPI] ? 10000 : 100, seed};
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
