// Idea: atomic operations. Read each pixel once, and let it add 1 to its level's count. Two items
// may do that at the same moment, and one addition would be lost in that data race, so it must be
// atomic. The cumulative counts and the formula are then worked out once for each level, not for
// each pixel.
// Launch: one work-item a pixel. levels.h lists the arguments and macros.
#include "levels.h"

kernel void count(global const pixel *in, uint length, global uint *counts) {
    uint i = get_global_id(0);
    if (i < length)
        atomic_inc(&counts[in[i]]);
}

// The first item does it all. The next step shares this work among a group.
kernel void scan(global uint *counts, global pixel *table, uint maxval, uint formula) {
    if (get_global_id(0) > 0)
        return;
    for (uint level = 1; level < LEVELS; level++)
        counts[level] += counts[level - 1];
    uint black = black_pixels(counts, formula);
    for (uint level = 0; level < LEVELS; level++)
        table[level] = new_level(level, counts, black, maxval, formula);
}

kernel void map(global const pixel *in, global pixel *out, uint length, global const pixel *table) {
    uint i = get_global_id(0);
    if (i < length)
        out[i] = table[in[i]];
}
