// replaces: ppi tiled
// goal: project bank_ways <= 2
//
// Task, 5 minutes: this is right already, but adjacent work-items read `skewer_tile` a whole row
// apart, as `make simulate KERNEL=exercises/0a_banks.cl` shows. Remove that bank conflict, either
// by padding the rows or by swapping the array's two indices.
//
// One work-item is given one projection: that of pixel `row` on its skewer. Adjacent work-items
// have adjacent values of x.
#include "skewers.h"

#define DEPTH 32 // strip.bands is a multiple of it

kernel void project(Strip strip, global const float *cube, global const float *skewers, uint count,
                    uint first, uint pixels, global float *projections) {
    local float pixel_tile[GROUP_HEIGHT][DEPTH];
    local float skewer_tile[GROUP_WIDTH][DEPTH];
    uint x = get_local_id(0), y = get_local_id(1), skewer = get_global_id(0);
    size_t row = get_global_id(1);
    global const float *spectrum = cube + (first + min(row, (size_t)pixels - 1)) * strip.bands;

    float sum = 0;
    for (uint band = 0; band < strip.bands; band += DEPTH) {
        for (uint b = x; b < DEPTH; b += GROUP_WIDTH)
            pixel_tile[y][b] = spectrum[band + b];
        for (uint b = y; b < DEPTH; b += GROUP_HEIGHT)
            skewer_tile[x][b] = skewers[skewer_index(strip, skewer, band + b)];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint b = 0; b < DEPTH; b++)
            sum = fma(pixel_tile[y][b], skewer_tile[x][b], sum);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < pixels)
        projections[row * count + skewer] = sum;
}

// This kernel needs no change.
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
