// Idea: vector loads. In `fused`, each product needs two loads from local memory, and those set its
// speed. Here a work-item has four adjacent skewers, whose values of one band it loads as one
// float4. Two loads then feed four products.
// Launch: a work-group for each 4 * GROUP_WIDTH skewers and each part. skewers.h lists the
// arguments.
#include "skewers.h"

#define DEPTH 32 // strip.bands is a multiple of it

kernel void project(Strip strip, global const float *cube, global const float4 *skewers, uint count,
                    global Extremes *parts, uint part_pixels) {
    local float pixel_tile[GROUP_HEIGHT][DEPTH];
    local float4 skewer_tile[DEPTH][GROUP_WIDTH];
    local Extremes found[GROUP_HEIGHT][GROUP_WIDTH][4];
    uint x = get_local_id(0), y = get_local_id(1), skewer = 4 * get_global_id(0),
         part = get_group_id(1);
    uint begin = part * part_pixels, end = min(begin + part_pixels, strip.end);

    // PoCL 7.1 compiles a loop that fills this array wrongly, because barriers follow.
    Extremes own[4] = {NO_EXTREMES, NO_EXTREMES, NO_EXTREMES, NO_EXTREMES};
    for (uint first = begin; first < end; first += GROUP_HEIGHT) {
        size_t pixel = min(first + y, strip.end - 1); // past the end, the last one is repeated
        float4 sums = 0;
        for (uint band = 0; band < strip.bands; band += DEPTH) {
            for (uint b = x; b < DEPTH; b += GROUP_WIDTH)
                pixel_tile[y][b] = cube[pixel * strip.bands + band + b];
            for (uint b = y; b < DEPTH; b += GROUP_HEIGHT)
                skewer_tile[b][x] = skewers[skewer_index(strip, skewer, band + b) / 4];
            barrier(CLK_LOCAL_MEM_FENCE);
            for (uint b = 0; b < DEPTH; b++)
                sums = fma((float4)pixel_tile[y][b], skewer_tile[b][x], sums);
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        consider(&own[0], sums.s0, pixel);
        consider(&own[1], sums.s1, pixel);
        consider(&own[2], sums.s2, pixel);
        consider(&own[3], sums.s3, pixel);
    }

    // The items of a column have the same skewers.
    for (uint s = 0; s < 4; s++)
        found[y][x][s] = own[s];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint s = y; s < 4; s += GROUP_HEIGHT) {
        Extremes all = found[0][x][s];
        for (uint row = 1; row < GROUP_HEIGHT; row++)
            all = merged(all, found[row][x][s]);
        parts[(size_t)part * count + skewer + s] = all;
    }
}
