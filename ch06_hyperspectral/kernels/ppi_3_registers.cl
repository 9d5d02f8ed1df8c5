// Idea: a work-item keeps a whole block of projections in registers, ITEM_HEIGHT pixels by
// ITEM_WIDTH skewers. A block of 8 x 8 makes 64 products from 16 values of local memory, where the
// tiled step makes one from two. The item picks the extremes straight from its registers, so no
// projection is ever stored.
//
// A work-group takes one tile of skewers through one part of the pixels, tile after tile. An item's
// rows and columns come in fours, spread over the tile, so that neighbours read neighbouring
// float4:
//
//   skewers of the tile:  | item 0 | item 1 | ... | item 0 | item 1 | ...
//
// Range: a work-group for each tile of skewers and each part. skewers.h lists the arguments.
#include "skewers.h"

#define DEPTH 8 // bands in local memory at a time
#define ITEMS (GROUP_WIDTH * GROUP_HEIGHT)
#define TILE_SKEWERS (GROUP_WIDTH * ITEM_WIDTH)
#define TILE_PIXELS (GROUP_HEIGHT * ITEM_HEIGHT)
#define PIXEL_FOURS (TILE_PIXELS * DEPTH / 4)
#define SKEWER_FOURS (TILE_SKEWERS * DEPTH / 4)
#define SHARE(fours) (((fours) + ITEMS - 1) / ITEMS)

// Both are stored band by band. The spare float4 puts the bands of a pixel in different banks.
typedef struct {
    float4 pixels[DEPTH][TILE_PIXELS / 4 + 1], skewers[DEPTH][TILE_SKEWERS / 4];
} Tile;

// One item's share of a tile, on its way from global memory.
typedef struct {
    float4 pixels[SHARE(PIXEL_FOURS)], skewers[SHARE(SKEWER_FOURS)];
} Share;

uint item_number(void) {
    return get_local_id(1) * GROUP_WIDTH + get_local_id(0);
}

// The place in the tile of an item's i-th row or column.
uint spread(uint i, uint item, uint items) {
    return (i / 4 * items + item) * 4 + i % 4;
}

// Past the strip's end the last pixel is repeated. A repeat loses the tie.
void fetch(Share *share, Strip strip, global const float4 *cube, global const float4 *skewers,
           uint first_pixel, uint band) {
#pragma unroll
    for (uint i = 0; i < SHARE(PIXEL_FOURS); i++) {
        uint four = (item_number() + i * ITEMS) % PIXEL_FOURS;
        size_t pixel = min(first_pixel + four / (DEPTH / 4), strip.end - 1);
        share->pixels[i] = cube[pixel * (strip.bands / 4) + four % (DEPTH / 4) + band / 4];
    }
#pragma unroll
    for (uint i = 0; i < SHARE(SKEWER_FOURS); i++) {
        uint four = (item_number() + i * ITEMS) % SKEWER_FOURS;
        uint skewer = get_group_id(0) * TILE_SKEWERS + four % (TILE_SKEWERS / 4) * 4;
        size_t start = skewer_index(strip, skewer, four / (TILE_SKEWERS / 4)) / 4;
        share->skewers[i] = skewers[start + band * (PANEL / 4)];
    }
}

void deposit(local Tile *tile, const Share *share) {
#pragma unroll
    for (uint i = 0; i < SHARE(PIXEL_FOURS); i++) {
        uint four = item_number() + i * ITEMS, pixel = four / (DEPTH / 4);
        uint band = four % (DEPTH / 4) * 4;
        if (PIXEL_FOURS % ITEMS == 0 || four < PIXEL_FOURS) {
            ((local float *)tile->pixels[band])[pixel] = share->pixels[i].x;
            ((local float *)tile->pixels[band + 1])[pixel] = share->pixels[i].y;
            ((local float *)tile->pixels[band + 2])[pixel] = share->pixels[i].z;
            ((local float *)tile->pixels[band + 3])[pixel] = share->pixels[i].w;
        }
    }
#pragma unroll
    for (uint i = 0; i < SHARE(SKEWER_FOURS); i++) {
        uint four = item_number() + i * ITEMS;
        if (SKEWER_FOURS % ITEMS == 0 || four < SKEWER_FOURS)
            tile->skewers[four / (TILE_SKEWERS / 4)][four % (TILE_SKEWERS / 4)] = share->skewers[i];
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
        for (uint p = 0; p < ITEM_HEIGHT; p++)
#pragma unroll
            for (uint s = 0; s < ITEM_WIDTH; s++)
                sums[p][s] = fma(pixels[p], skewers[s], sums[p][s]);
    }
}

kernel __attribute__((reqd_work_group_size(GROUP_WIDTH, GROUP_HEIGHT, 1))) void
project(Strip strip, global const float4 *cube, global const float4 *skewers, uint count,
        global Extremes *parts, uint part_pixels) {
    local Tile tiles[2]; // one is read while the other is filled, so one barrier a turn is enough
    local Extremes of_group[TILE_SKEWERS];
    uint x = get_local_id(0), y = get_local_id(1), part = get_group_id(1), turn = 0;
    uint begin = part * part_pixels, end = min(begin + part_pixels, strip.end);
    Extremes found[ITEM_WIDTH];
#pragma unroll
    for (uint s = 0; s < ITEM_WIDTH; s++)
        found[s] = NO_EXTREMES;

    for (uint first = begin; first < end; first += TILE_PIXELS) {
        float sums[ITEM_HEIGHT][ITEM_WIDTH] = {{0}};
        Share share;
        fetch(&share, strip, cube, skewers, first, 0);
        for (uint band = 0; band < strip.bands; band += DEPTH, turn ^= 1) {
            deposit(&tiles[turn], &share);
            barrier(CLK_LOCAL_MEM_FENCE);
            // The next bands travel while these are multiplied.
            fetch(&share, strip, cube, skewers, first, min(band + DEPTH, strip.bands - DEPTH));
            multiply(sums, &tiles[turn]);
        }
#pragma unroll
        for (uint p = 0; p < ITEM_HEIGHT; p++)
#pragma unroll
            for (uint s = 0; s < ITEM_WIDTH; s++)
                consider(&found[s], sums[p][s], first + spread(p, y, GROUP_HEIGHT));
    }

    // The rows of items take turns to merge what they found.
    for (uint row = 0; row < GROUP_HEIGHT; row++) {
#pragma unroll
        for (uint s = 0; s < ITEM_WIDTH; s++) {
            local Extremes *all = &of_group[spread(s, x, GROUP_WIDTH)];
            if (y == row)
                *all = row ? merged(*all, found[s]) : found[s];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (uint s = item_number(); s < TILE_SKEWERS; s += ITEMS)
        parts[(size_t)part * count + get_group_id(0) * TILE_SKEWERS + s] = of_group[s];
}
