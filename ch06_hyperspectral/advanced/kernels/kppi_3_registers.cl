// Idea: register tiling, with several iterations for each load. A work-item keeps the projections
// of a block of places on ITEM_WIDTH vectors in registers, and reads four bands at a time. With 4
// vectors a load feeds 16 products, where it fed one. A large window takes several blocks, each of
// which makes the vectors again.
// Launch: one work-item for each window and each ITEM_WIDTH of the `count` iterations from `first`
// on. strip.h lists the other arguments.
#include "extremes.h"
#include "random.h"
#include "windows.h"

#define BLOCKS ((PLACES + 26) / 27)
#define BLOCK ((PLACES + BLOCKS - 1) / BLOCKS) // 9, 25 or 27 places

float add_products(float sum, float4 a, float4 b) {
    return fma(a.w, b.w, fma(a.z, b.z, fma(a.y, b.y, fma(a.x, b.x, sum))));
}

// A missing pixel reads pixel 0, in vain.
void project_block(float sums[BLOCK][ITEM_WIDTH], Strip strip, global const float4 *cube,
                   const int pixels[BLOCK], uint of_window, const uint keys[ITEM_WIDTH]) {
    for (uint b = 0; b < strip.bands; b += 4, cube++) {
        float4 vectors[ITEM_WIDTH];
#pragma unroll
        for (int i = 0; i < ITEM_WIDTH; i++)
            vectors[i] =
                (float4)(component(of_window, keys[i], b), component(of_window, keys[i], b + 1),
                         component(of_window, keys[i], b + 2),
                         component(of_window, keys[i], b + 3));
#pragma unroll
        for (int p = 0; p < BLOCK; p++) {
            float4 values = cube[(uint)max(pixels[p], 0) * (strip.bands / 4)];
#pragma unroll
            for (int i = 0; i < ITEM_WIDTH; i++)
                sums[p][i] = add_products(sums[p][i], values, vectors[i]);
        }
    }
}

kernel __attribute__((reqd_work_group_size(GROUP_WIDTH, 1, 1))) void
project(Strip strip, global const float4 *cube, global const uchar *valid, uint seed, uint first,
        uint count, global uint *votes) {
    uint items = (count + ITEM_WIDTH - 1) / ITEM_WIDTH; // of one window
    size_t centre = strip.begin + get_global_id(0) / items;
    if (centre >= strip.end)
        return;
    uint iteration = get_global_id(0) % items * ITEM_WIDTH, present = 0;
    uint of_window = window_key(seed, strip.origin + centre), keys[ITEM_WIDTH];
    Extremes found[ITEM_WIDTH];
#pragma unroll
    for (int i = 0; i < ITEM_WIDTH; i++) {
        keys[i] = iteration_key(seed, first + iteration + i);
        found[i] = NO_EXTREMES;
    }

    for (int place = 0; place < PLACES; place += BLOCK) {
        int pixels[BLOCK];
        float sums[BLOCK][ITEM_WIDTH] = {{0}};
#pragma unroll
        for (int p = 0; p < BLOCK; p++)
            pixels[p] =
                place + p < PLACES ? window_pixel(strip, valid, centre, place + p) : NO_PIXEL;
        project_block(sums, strip, cube, pixels, of_window, keys);
#pragma unroll
        for (int p = 0; p < BLOCK; p++) {
            if (pixels[p] == NO_PIXEL)
                continue;
            present++;
#pragma unroll
            for (int i = 0; i < ITEM_WIDTH; i++)
                consider(&found[i], sums[p][i], pixels[p]);
        }
    }
#pragma unroll
    for (int i = 0; i < ITEM_WIDTH; i++) {
        if (present >= 2 && iteration + i < count) {
            atomic_inc(&votes[found[i].highest]);
            atomic_inc(&votes[found[i].lowest]);
        }
    }
}
