// Idea: the parallel scan, or prefix sum (Hillis and Steele's). A running sum looks serial, since
// each value needs the one before. But if every work-item adds the value 1 place to its left, then
// 2 places, then 4, all have their sums after log2(GROUP) rounds. There may be more levels than
// items, so an item first adds up a run of them, and the group scans those sums:
//
//   sums of runs   a   b     c       d
//   reach 1        a   a+b   b+c     c+d
//   reach 2        a   a+b   a+b+c   a+b+c+d
//
// Launch: `scan` has one work-group. `count` and `map` are those of the step before, with one
// work-item a pixel. levels.h lists the arguments and macros.
#include "levels.h"

kernel void scan(global uint *counts, global pixel *table, uint maxval, uint formula) {
    local uint sums[GROUP];
    uint item = get_local_id(0);
    uint first = item * LEVELS / GROUP, end = (item + 1) * LEVELS / GROUP;

    uint own = 0;
    for (uint level = first; level < end; level++)
        own += counts[level];
    uint sum = own;
    for (uint reach = 1; reach < GROUP; reach *= 2) {
        sums[item] = sum;
        barrier(CLK_LOCAL_MEM_FENCE); // all have written
        sum += item >= reach ? sums[item - reach] : 0;
        barrier(CLK_LOCAL_MEM_FENCE); // all have read
    }

    sum -= own;
    for (uint level = first; level < end; level++)
        counts[level] = sum += counts[level];
    barrier(CLK_GLOBAL_MEM_FENCE);

    uint black = black_pixels(counts, formula);
    for (uint level = item; level < LEVELS; level += GROUP)
        table[level] = new_level(level, counts, black, maxval, formula);
}

#ifndef SCAN_ONLY // the later steps take `scan` from this file, through scan.h
kernel void count(global const pixel *in, uint length, global uint *counts) {
    uint i = get_global_id(0);
    if (i < length)
        atomic_inc(&counts[in[i]]);
}

kernel void map(global const pixel *in, global pixel *out, uint length, global const pixel *table) {
    uint i = get_global_id(0);
    if (i < length)
        out[i] = table[in[i]];
}
#endif
