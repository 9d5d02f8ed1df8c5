// What chapter 6's test and benchmark share.
#include "check.h"
#include "envi.h"

#include <stdlib.h>
#include <string.h>

// Takes over `values`. Every pixel is valid.
static inline Cube cube_of(uint32_t lines, uint32_t samples, uint32_t bands, float *values) {
    size_t pixels = (size_t)lines * samples;
    return (Cube){lines, samples, bands, values, memset(allocate(pixels, 1), 1, pixels)};
}

// Rounding may let `found` win in place of `expected` only if their scores are within 1e-5 of each
// other, and never in place of an earlier pixel with the very same spectrum.
static inline bool is_near_tie(const Cube *cube, uint32_t window, size_t centre, int32_t expected,
                               int32_t found) {
    Scores scores;
    amee_scores(cube, window, centre, &scores);
    size_t at[2] = {0, 0}, bands = cube->bands;
    while (at[0] < scores.count && scores.pixels[at[0]] != expected)
        at[0]++;
    while (at[1] < scores.count && scores.pixels[at[1]] != found)
        at[1]++;
    if (at[0] == scores.count || at[1] == scores.count)
        return false;
    for (size_t i = 0; i < at[1]; i++) {
        const float *earlier = cube->values + scores.pixels[i] * bands;
        size_t same = 0;
        while (same < bands && earlier[same] == cube->values[found * bands + same])
            same++;
        if (same == bands)
            return false;
    }
    return close_to(scores.sums[at[0]], scores.sums[at[1]], 1e-5 * scores.sums[at[0]]);
}

// Whether the run finds the expected winners, and counts their votes right.
static inline bool elects(Run *run, const Cube *cube, uint32_t window, const int32_t *expected) {
    size_t pixels = cube_pixels(cube);
    int32_t *winners = allocate(pixels, sizeof *winners);
    uint32_t *votes = allocate(pixels, sizeof *votes);
    poison(winners, pixels * sizeof *winners);
    poison(votes, pixels * sizeof *votes);
    amee(run, cube, window, winners, votes);
    bool right = true;
    for (size_t w = 0; w < pixels && right; w++) {
        right = winners[w] == expected[w] ||
                (run->step && is_near_tie(cube, window, w, expected[w], winners[w]));
        if (!right)
            printf("window %zu: expected pixel %d, found %d\n", w, expected[w], winners[w]);
        else if (winners[w] != NO_PIXEL)
            votes[winners[w]]--;
    }
    for (size_t i = 0; i < pixels; i++)
        right &= votes[i] == 0;
    free(winners);
    free(votes);
    return right;
}
