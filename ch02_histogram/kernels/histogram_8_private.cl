// Idea: privatization for each work-item. A work-item takes one long run of pixels and counts it in
// tables of its own, with plain increments. It has four, used in turn, to break the dependency
// chain: an increment must wait for the one before it in the same bin, and neighbouring pixels are
// often equal.
// Launch: a few work-groups of one item for each compute unit. `count` gets a fourth argument, with
// room for 4 tables an item. levels.h lists the other arguments and the macros.
#include "levels.h"
#include "runs.h"
#include "scan.h"

kernel void count(global const pixel *in, uint length, global uint *counts, global uint *tables) {
    size_t item = get_global_id(0), i = run_start(item, length), end = run_start(item + 1, length);
    global uint *own = tables + item * 4 * LEVELS;
    for (uint bin = 0; bin < 4 * LEVELS; bin++)
        own[bin] = 0;

    for (; i + 4 <= end; i += 4)
#pragma unroll
        for (uint t = 0; t < 4; t++)
            own[4 * in[i + t] + t]++;
    for (; i < end; i++)
        own[4 * in[i]]++;

    for (uint level = 0; level < LEVELS; level++) {
        uint4 parts = vload4(level, own);
        atomic_add(&counts[level], parts.x + parts.y + parts.z + parts.w);
    }
}

kernel void map(global const pixel *in, global pixel *out, uint length, global const pixel *table) {
    size_t item = get_global_id(0), end = run_start(item + 1, length);
    for (size_t i = run_start(item, length); i < end; i++)
        out[i] = table[in[i]];
}
