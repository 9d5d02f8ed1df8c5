// Idea: SIMD across iterations. On a CPU, the 16 lanes of a vector are 16 iterations. Its few
// registers hold only a block of ITEM_HEIGHT pixels, so the random vectors are made once into a
// private array, which stays in the cache for all the blocks. A window counts its votes in private,
// and needs few atomics.
// Launch: one work-item a window, for the `count` iterations from `first` on. strip.h lists the
// other arguments.
#include "random.h"
#include "windows.h"

#define DEPTH 256 // bands of the vectors that are kept at a time
#define ROOM (PLACES + ITEM_HEIGHT - 1)

// component() of random.h, for 16 iterations.
float16 components(uint of_window, uint16 of_iterations, uint band) {
    uint16 bits = (of_window + band * GOLDEN) ^ of_iterations;
    SCRAMBLE(bits);
    return convert_float16(as_int16(bits | 1)) * 0x1p-31f;
}

void project_block(float16 *sums, Strip strip, global const float *cube, const int *pixels,
                   const float16 *vectors, uint depth) {
    global const float *spectra[ITEM_HEIGHT];
    float16 block[ITEM_HEIGHT];
#pragma unroll
    for (int p = 0; p < ITEM_HEIGHT; p++) {
        spectra[p] = cube + (size_t)pixels[p] * strip.bands;
        block[p] = sums[p];
    }
    for (size_t b = 0; b < depth; b++) {
#pragma unroll
        for (int p = 0; p < ITEM_HEIGHT; p++)
            block[p] = fma((float16)spectra[p][b], vectors[b], block[p]);
    }
#pragma unroll
    for (int p = 0; p < ITEM_HEIGHT; p++)
        sums[p] = block[p];
}

// Gives each of the first `lanes` iterations' two votes.
void tally_extremes(uint *tallies, const float16 *sums, int present, uint lanes) {
    float16 high = sums[0], low = sums[0];
    int16 highest = 0, lowest = 0;
    for (int p = 1; p < present; p++) {
        highest = sums[p] > high ? p : highest;
        high = sums[p] > high ? sums[p] : high;
        lowest = sums[p] < low ? p : lowest;
        low = sums[p] < low ? sums[p] : low;
    }
    int winners[32];
    vstore16(highest, 0, winners);
    vstore16(lowest, 1, winners);
    for (uint lane = 0; lane < lanes; lane++) {
        tallies[winners[lane]]++;
        tallies[winners[16 + lane]]++;
    }
}

kernel void project(Strip strip, global const float *cube, global const uchar *valid, uint seed,
                    uint first, uint count, global uint *votes) {
    size_t centre = strip.begin + get_global_id(0);
    if (centre >= strip.end)
        return;
    int pixels[ROOM] = {0}, present = 0; // the valid ones; pixel 0 fills the last block, in vain
    for (int place = 0; place < PLACES; place++) {
        int pixel = window_pixel(strip, valid, centre, place);
        if (pixel != NO_PIXEL)
            pixels[present++] = pixel;
    }
    if (present < 2)
        return;

    uint of_window = window_key(seed, strip.origin + centre), tallies[PLACES] = {0};
    for (uint iteration = 0; iteration < count; iteration += 16) {
        uint keys[16];
        for (int lane = 0; lane < 16; lane++)
            keys[lane] = iteration_key(seed, first + iteration + lane);
        float16 sums[ROOM] = {0}, vectors[DEPTH];
        for (uint band = 0; band < strip.bands; band += DEPTH) {
            uint depth = min(strip.bands - band, (uint)DEPTH);
            for (uint b = 0; b < depth; b++)
                vectors[b] = components(of_window, vload16(0, keys), band + b);
            for (int p = 0; p < present; p += ITEM_HEIGHT)
                project_block(sums + p, strip, cube + band, pixels + p, vectors, depth);
        }
        tally_extremes(tallies, sums, present, min(count - iteration, 16u));
    }
    for (int p = 0; p < present; p++)
        atomic_add(&votes[pixels[p]], tallies[p]);
}
