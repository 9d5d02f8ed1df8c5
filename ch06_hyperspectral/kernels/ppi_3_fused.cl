// Idea: kernel fusion. `tiled` writes every projection to global memory only to search it. Here a
// work-item keeps its skewer's extremes so far, while its work-group goes through tile after tile
// of pixels, so no projection is stored. To fill the device, the pixels are cut into parts, each
// with work-groups of its own, and a last small kernel merges the parts' extremes.
// Launch: a work-group for each GROUP_WIDTH skewers and each part. skewers.h lists the arguments.
#include "skewers.h"

#define DEPTH 32 // strip.bands is a multiple of it

kernel void project(Strip strip, global const float *cube, global const float *skewers, uint count,
                    global Extremes *parts, uint part_pixels) {
    local float pixel_tile[GROUP_HEIGHT][DEPTH], skewer_tile[DEPTH][GROUP_WIDTH];
    local Extremes found[GROUP_HEIGHT][GROUP_WIDTH];
    uint x = get_local_id(0), y = get_local_id(1), skewer = get_global_id(0),
         part = get_group_id(1);
    uint begin = part * part_pixels, end = min(begin + part_pixels, strip.end);

    Extremes own = NO_EXTREMES;
    for (uint first = begin; first < end; first += GROUP_HEIGHT) {
        size_t pixel = min(first + y, strip.end - 1); // past the end, the last one is repeated
        float sum = 0;
        for (uint band = 0; band < strip.bands; band += DEPTH) {
            for (uint b = x; b < DEPTH; b += GROUP_WIDTH)
                pixel_tile[y][b] = cube[pixel * strip.bands + band + b];
            for (uint b = y; b < DEPTH; b += GROUP_HEIGHT)
                skewer_tile[b][x] = skewers[skewer_index(strip, skewer, band + b)];
            barrier(CLK_LOCAL_MEM_FENCE);
            for (uint b = 0; b < DEPTH; b++)
                sum = fma(pixel_tile[y][b], skewer_tile[b][x], sum);
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        consider(&own, sum, pixel);
    }

    // The items of a column have the same skewer.
    found[y][x] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (y == 0) {
        for (uint row = 1; row < GROUP_HEIGHT; row++)
            own = merged(own, found[row][x]);
        parts[(size_t)part * count + skewer] = own;
    }
}
