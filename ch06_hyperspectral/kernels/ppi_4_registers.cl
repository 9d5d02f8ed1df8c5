// Idea: register tiling. A work-item keeps a whole block of projections in registers, ITEM_HEIGHT
// pixels by ITEM_WIDTH skewers. A block of 12 x 8 makes 96 products from five vector loads of local
// memory, where `fused` makes one from two loads.
//
// A work-group takes one tile of skewers through one part of the pixels, tile after tile. An item's
// pixels and skewers come in fours, spread over the tile, so that their loads do not conflict:
//
//   skewers of the tile:  | 4 of item 0 | 4 of item 1 | ... | 4 of item 0 | 4 of item 1 | ...
//
// Launch: a work-group for each tile of skewers and each part. skewers.h lists the arguments.
#include "skewers.h"

#define DEPTH 16 // bands in local memory at a time; strip.bands is a multiple of it
#define ITEMS (GROUP_WIDTH * GROUP_HEIGHT)
#define TILE_SKEWERS (GROUP_WIDTH * ITEM_WIDTH)
#define TILE_PIXELS (GROUP_HEIGHT * ITEM_HEIGHT)

// Both lie band by band. The spare float4 puts the bands of a pixel in different banks.
typedef struct {
    float4 pixels[DEPTH][TILE_PIXELS / 4 + 1], skewers[DEPTH][TILE_SKEWERS / 4];
} Tile;

uint item_number(void) {
    return get_local_id(1) * GROUP_WIDTH + get_local_id(0);
}

// The place in the tile of an item's i-th pixel or skewer.
uint spread(uint i, uint item, uint items) {
    return (i / 4 * items + item) * 4 + i % 4;
}

// `cube` and `skewers` start at the tile's first band. Past the strip's end the last pixel is
// repeated, and loses the tie.
void fill(local Tile *tile, Strip strip, global const float4 *cube, global const float4 *skewers,
          uint first_pixel) {
#pragma unroll
    for (uint round = 0; round < TILE_PIXELS * DEPTH / 4; round += ITEMS) {
        uint i = round + item_number(), p = i / (DEPTH / 4), b = i % (DEPTH / 4) * 4;
        size_t pixel = min(first_pixel + p, strip.end - 1);
        float4 four = cube[pixel * (strip.bands / 4) + b / 4];
        ((local float *)tile->pixels[b])[p] = four.x;
        ((local float *)tile->pixels[b + 1])[p] = four.y;
        ((local float *)tile->pixels[b + 2])[p] = four.z;
        ((local float *)tile->pixels[b + 3])[p] = four.w;
    }
#pragma unroll
    for (uint round = 0; round < TILE_SKEWERS * DEPTH / 4; round += ITEMS) {
        uint i = round + item_number(), s = i % (TILE_SKEWERS / 4), b = i / (TILE_SKEWERS / 4);
        size_t at = skewer_index(strip, get_group_id(0) * TILE_SKEWERS + 4 * s, b);
        tile->skewers[b][s] = skewers[at / 4];
    }
}

void multiply(float sums[ITEM_HEIGHT][ITEM_WIDTH], local const Tile *tile) {
#pragma unroll
    for (uint b = 0; b < DEPTH; b++) {
        float pixels[ITEM_HEIGHT], skewers[ITEM_WIDTH];
#pragma unroll
        for (uint i = 0; i < ITEM_HEIGHT / 4; i++)
            vstore4(tile->pixels[b][i * GROUP_HEIGHT + get_local_id(1)], i, pixels);
#pragma unroll
        for (uint i = 0; i < ITEM_WIDTH / 4; i++)
            vstore4(tile->skewers[b][i * GROUP_WIDTH + get_local_id(0)], i, skewers);
#pragma unroll
        for (uint p = 0; p < ITEM_HEIGHT; p++) {
#pragma unroll
            for (uint i = 0; i < ITEM_WIDTH; i++) {
                uint s = p % 2 ? ITEM_WIDTH - 1 - i : i; // to and fro, so one factor always stays
                sums[p][s] = fma(pixels[p], skewers[s], sums[p][s]);
            }
        }
    }
}

kernel __attribute__((reqd_work_group_size(GROUP_WIDTH, GROUP_HEIGHT, 1))) void
project(Strip strip, global const float4 *cube, global const float4 *skewers, uint count,
        global Extremes *parts, uint part_pixels) {
    local Tile tile;
    local Extremes found[ITEM_WIDTH][ITEMS]; // used too seldom to deserve registers
    uint x = get_local_id(0), y = get_local_id(1), item = item_number(), part = get_group_id(1);
    uint begin = part * part_pixels, end = min(begin + part_pixels, strip.end);
    for (uint s = 0; s < ITEM_WIDTH; s++)
        found[s][item] = NO_EXTREMES;

    for (uint first = begin; first < end; first += TILE_PIXELS) {
        float sums[ITEM_HEIGHT][ITEM_WIDTH] = {{0}};
        for (uint band = 0; band < strip.bands; band += DEPTH) {
            fill(&tile, strip, cube + band / 4, skewers + band * (PANEL / 4), first);
            barrier(CLK_LOCAL_MEM_FENCE);
            multiply(sums, &tile);
            barrier(CLK_LOCAL_MEM_FENCE);
        }
#pragma unroll
        for (uint s = 0; s < ITEM_WIDTH; s++) {
            Extremes own = found[s][item];
#pragma unroll
            for (uint p = 0; p < ITEM_HEIGHT; p++)
                consider(&own, sums[p][s], first + spread(p, y, GROUP_HEIGHT));
            found[s][item] = own;
        }
    }

    // The items of a column have the same skewers.
    barrier(CLK_LOCAL_MEM_FENCE);
    parts += (size_t)part * count + get_group_id(0) * TILE_SKEWERS;
    for (uint s = y; s < ITEM_WIDTH; s += GROUP_HEIGHT) {
        Extremes all = found[s][x];
        for (uint row = 1; row < GROUP_HEIGHT; row++)
            all = merged(all, found[s][row * GROUP_WIDTH + x]);
        parts[spread(s, x, GROUP_WIDTH)] = all;
    }
}
