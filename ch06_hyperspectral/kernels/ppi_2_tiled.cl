// Idea: a tiled matrix product. All the projections together are a matrix product, pixels x bands
// times bands x skewers. One work-item makes one projection. Its work-group brings DEPTH bands of
// its pixels and skewers into local memory at a time, so that each value from global memory serves
// a row or a column of items. A second kernel searches the stored projections.
// Launch: `project` has count x pixels items. All projections would fill gigabytes, so the pair
// runs on one slab after another: the `pixels` pixels from `first` on. skewers.h lists the other
// arguments.
#include "skewers.h"

#define DEPTH 32 // strip.bands is a multiple of it

kernel void project(Strip strip, global const float *cube, global const float *skewers, uint count,
                    uint first, uint pixels, global float *projections) {
    local float pixel_tile[GROUP_HEIGHT][DEPTH], skewer_tile[DEPTH][GROUP_WIDTH];
    uint x = get_local_id(0), y = get_local_id(1), skewer = get_global_id(0);
    size_t row = get_global_id(1);
    global const float *spectrum = cube + (first + min(row, (size_t)pixels - 1)) * strip.bands;

    float sum = 0;
    for (uint band = 0; band < strip.bands; band += DEPTH) {
        for (uint b = x; b < DEPTH; b += GROUP_WIDTH)
            pixel_tile[y][b] = spectrum[band + b];
        for (uint b = y; b < DEPTH; b += GROUP_HEIGHT)
            skewer_tile[b][x] = skewers[skewer_index(strip, skewer, band + b)];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint b = 0; b < DEPTH; b++)
            sum = fma(pixel_tile[y][b], skewer_tile[b][x], sum);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < pixels)
        projections[row * count + skewer] = sum;
}

// One work-item a skewer. It goes on from the slab before.
kernel void search(Strip strip, global const float *projections, uint count, uint first,
                   uint pixels, global Extremes *parts) {
    uint skewer = get_global_id(0);
    if (skewer >= count)
        return;
    Extremes found = first ? parts[skewer] : NO_EXTREMES;
    for (size_t row = 0; row < pixels; row++)
        consider(&found, projections[row * count + skewer], first + row);
    parts[skewer] = found;
}
