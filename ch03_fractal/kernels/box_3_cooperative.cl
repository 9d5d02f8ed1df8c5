// Idea: load balancing. A reduction pays when each work-item first reduces much data by itself. In
// the step before, an item brings one small box to the tree, or is left alone with a box of
// millions of pixels. Here a work-group takes a large piece of the mask, its items share that
// evenly, and a tree joins them.
//
//   small boxes   | 0 | 1 | 2 | 3 | 0 | 1 | ...     a group takes a row of them, and adds
//   a large box   | 0 1 2 3 0 1 2 3 |               a group takes its pixels, and ORs
//                 | 0 1 2 3 0 1 2 3 |
//
// Launch: once a size; a work-group for each row of small boxes, or for each large box. bytes.h
// lists the macros.
#include "bytes.h"
#include "sum.h"

kernel void count_small_boxes(global const uchar *mask, uint width, uint height, uint side,
                              global uint *counts, uint slot) {
    local uint sums[GROUP];
    uint hits = 0;
    for (uint column = get_local_id(0); column < divide_up(width, side); column += GROUP)
        hits += box_is_hit(mask, width, height, side, column, get_group_id(1));
    add_group_sum(hits, sums, &counts[slot]);
}

// The same tree serves any associative operation. An item stops at its first row with foreground.
kernel void count_large_boxes(global const uchar *mask, uint width, uint height, uint side,
                              global uint *counts, uint slot) {
    local uint hits[GROUP];
    uint item = get_local_id(0), hit = 0;
    uint left = get_group_id(0) * side, right = min(left + side, width);
    uint top = get_group_id(1) * side, bottom = min(top + side, height);
    for (size_t y = top; y < bottom && !hit; y++)
        for (size_t x = left + item; x < right; x += GROUP)
            hit |= mask[y * width + x];

    hits[item] = hit;
    for (uint active = GROUP / 2; active > 0; active /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < active)
            hits[item] |= hits[item + active];
    }
    if (item == 0 && hits[item])
        atomic_inc(&counts[slot]);
}
