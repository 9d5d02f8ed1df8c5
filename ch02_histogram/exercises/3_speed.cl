// replaces: histogram local
//
// Task, 60 minutes: write `count`, and come near the solution's time.
//   1. Make it right with atomic_inc() on `counts`. Note the time.
//   2. Count in local memory, and add the work-group's bins to `counts` at the end. Local memory
//      starts with rubbish in it. Where do the items have to wait for each other?
//   3. Only LOCAL_BINS counts fit there, and an image of 16 bits has more LEVELS than that.
//
// One work-item is given every n-th pixel, as in `map` below; n is get_global_size(0). Its
// work-group has GROUP items. counts[LEVELS] starts at 0, and all the work-groups add to it.
#include "levels.h"
#include "scan.h"

kernel void count(global const pixel *in, uint length, global uint *counts) {
    // TODO
}

kernel void map(global const pixel *in, global pixel *out, uint length, global const pixel *table) {
    for (uint i = get_global_id(0); i < length; i += get_global_size(0))
        out[i] = table[in[i]];
}
