// Chapter 6: endmembers, where the right ones are known.
#include "cases.h"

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

void test_endmembers(void) {
    test_planted();
    test_local_maximum();
}
