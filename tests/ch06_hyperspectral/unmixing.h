// What the test and the benchmark of `unmix` share: when a step's result is right.
#ifndef UNMIXING_H
#define UNMIXING_H

#include "cases.h"
#include "unmix.h"

typedef struct {
    const Scene *scene;
    uint32_t *votes;
    size_t count;
    Settings settings;
    Materials expected;
} Unmixing;

static inline void unmixing_free(Unmixing *u) {
    free(u->votes);
    materials_free(&u->expected);
}

// A third of the pixels are pure. `noise` is relative to the signal: 30 dB is 0.0316.
static inline Scene *mix(const float *spectra, size_t count, const uint32_t shape[3],
                         double noise) {
    Scene *scene = scene_of(shape[0], shape[1], shape[2], NULL);
    size_t bands = shape[2];
    uint64_t seed = count;
    double power = 0;
    for (size_t i = 0; i < count * bands; i++)
        power += (double)spectra[i] * spectra[i] / (double)(count * bands);
    for (size_t pixel = 0; pixel < cube_pixels(&scene->cube); pixel++) {
        double shares[MAX_MATERIALS], total = 0;
        for (size_t k = 0; k < count; k++)
            total += shares[k] = pixel % 3 ? pow(random_unit(&seed), 3) : k == pixel / 3 % count;
        for (size_t b = 0; b < bands; b++) {
            double gaussian = sqrt(-2 * log(1 - random_unit(&seed)));
            double value = noise * sqrt(power) * gaussian * cos(2 * M_PI * random_unit(&seed));
            for (size_t k = 0; k < count; k++)
                value += shares[k] / total * spectra[k * bands + b];
            scene->values[pixel * bands + b] = (float)value;
        }
    }
    return scene;
}

static inline uint32_t *ppi_votes(const Scene *scene, uint32_t skewers, uint32_t seed) {
    const Step *step = small ? NULL : ladder_fast(&ppi_ladder, device);
    return votes_of(new_run(step), PPI, scene, (Settings){0, skewers, seed});
}

// The maps must be those of the reference's solver for the same spectra.
static inline bool maps_are_right(const Scene *scene, const float *spectra, size_t count,
                                  const float *maps) {
    size_t pixels = cube_pixels(&scene->cube), bands = scene->cube.bands;
    Basis basis = basis_of(spectra, count, bands);
    float *exact = allocate(pixels * (count + 1), sizeof *exact);
    map_reference((Spectra){pixels, bands, scene->values}, &basis, exact);
    bool right = true;
    for (size_t i = 0; i < pixels * (count + 1) && right; i++)
        if (isnan(exact[i]) ? !isnan(maps[i])
                            : !(fabsf(maps[i] - exact[i]) <= (i < pixels * count ? 1e-3 : 1e-5)))
            right = mismatch("map %zu at pixel %zu: expected %g, found %g", i / pixels + 1,
                             i % pixels, exact[i], maps[i]);
    free(exact);
    basis_free(&basis);
    return right;
}

// Rounding may move a pixel across the purity that is asked for, and so change a mean a little.
static inline bool same_materials(const Scene *scene, const Materials *expected,
                                  const Materials *found) {
    size_t count = expected->count, bands = scene->cube.bands;
    if (found->outcome != expected->outcome || found->count != count)
        return mismatch("independent materials: expected %zu, found %zu", count, found->count);
    if (found->lone_count != expected->lone_count ||
        memcmp(found->lone, expected->lone, found->lone_count * sizeof *found->lone) != 0)
        return mismatch("its %zu lone pixels are not the %zu expected", found->lone_count,
                        expected->lone_count);
    if (expected->outcome != UNMIXED)
        return true;
    if (memcmp(found->corners, expected->corners, count * sizeof *found->corners) != 0)
        return mismatch("the corners are other pixels");
    double apart = 0;
    for (size_t k = 0; k < count; k++) {
        double miss = 0, square = 0;
        for (size_t i = k * bands; i < (k + 1) * bands; i++) {
            miss += pow((double)found->spectra[i] - expected->spectra[i], 2);
            square += pow(expected->spectra[i], 2);
        }
        apart += sqrt(miss / square) / (double)count;
    }
    if (!(apart <= 1e-3))
        return mismatch("the spectra are off by %g of their lengths", apart);
    return maps_are_right(scene, found->spectra, count, found->maps);
}

static inline bool attempt_unmixing(Run *run, void *context) {
    Unmixing *u = context;
    Materials found = unmix(run, &u->scene->cube, &u->settings, u->votes, u->count);
    if (!run->step) {
        materials_free(&u->expected);
        u->expected = found;
        return true;
    }
    bool right = same_materials(u->scene, &u->expected, &found);
    materials_free(&found);
    return right;
}

// From the materials of real_scenes[index] to the published ones.
static inline double unmixed_angle(size_t index, const Scene *scene, uint32_t seed) {
    size_t count = real_scenes[index].materials;
    uint32_t *votes = ppi_votes(scene, 10000, seed);
    Materials m = unmix(new_run(ladder_fast(&unmix_ladder, device)), &scene->cube,
                        &(Settings){0, 10000, seed}, votes, count);
    double angle = m.outcome == UNMIXED ? angle_to_published(real_scenes[index].name, m.spectra,
                                                             count, scene->cube.bands)
                                        : NAN;
    materials_free(&m);
    free(votes);
    return angle;
}

#endif
