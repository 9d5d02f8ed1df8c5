// Chapter 6: endmembers, where the right ones are known.
#include "cases.h"
#include "hull.h"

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
    for (int method = PPI; method <= AMEE; method++) {
        uint32_t *votes = fast_votes(method, scene, (Settings){5, SKEWERS, 1});
        uint32_t found[PURE + 1], for_pure = 0;
        for (size_t m = 0; m < PURE; m++)
            for_pure += votes[planted[m]];
        if (method == PPI)
            check(for_pure == 2 * SKEWERS, "PPI votes for the pure pixels alone");
        for (size_t held = 3; held <= PIXELS && method != AMEE; held *= 150)
            check(find_endmembers(&scene->cube, votes, held * sizeof *pure, PURE, found) == PURE &&
                      memcmp(found, planted, sizeof planted) == 0,
                  "%s's endmembers are the pure pixels, with %zu held", method_names[method], held);
        check(find_endmembers(&scene->cube, votes, SIZE_MAX, PURE + 1, found) == PURE,
              "%s: mixtures add no dimension", method_names[method]);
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

// A hull that has been updated a thousand times has the normals of one that is built anew.
static void test_updated_hull(size_t vertices, uint32_t bands) {
    enum { SPECTRA = 1000 };
    Scene *scene = scene_of_kind(RANDOM, 1, SPECTRA, bands);
    Hull updated = hull_new(bands, vertices), fresh = hull_new(bands, vertices);
    size_t wrong = 0;
    for (size_t i = 0; i < SPECTRA; i++) {
        hull_add(&updated, scene->values + i * bands);
        if (updated.count < vertices)
            continue;
        const float *oldest = scene->values + (i + 1 - vertices) * bands;
        const double *found = hull_drop_oldest(&updated);
        for (fresh.count = 0; fresh.count + 1 < vertices;)
            hull_add(&fresh, oldest + (fresh.count + 1) * bands);
        const double *expected = hull_add(&fresh, oldest);
        double sign = hull_along(&updated, found, oldest) < 0 ? -1 : 1;
        for (size_t b = 0; b < bands; b++)
            wrong += !(fabs(sign * found[b] - expected[b]) < 1e-9);
    }
    check(wrong == 0, "a hull of %zu vertices has %zu wrong components", vertices, wrong);
    hull_free(&updated);
    hull_free(&fresh);
    scene_free(scene);
}

void test_endmembers(void) {
    test_updated_hull(2, 3);
    test_updated_hull(12, 30);
    test_updated_hull(8, 7);
    test_planted();
    test_local_maximum();
}
