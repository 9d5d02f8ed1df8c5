// replaces: histogram local
//
// Task, 5 minutes: each work-group has counted its pixels in `bins`. Add those to `counts`, to
// which the other work-groups add at the same time.
//
// One work-item is given every GROUP-th bin, as in the loop that clears them. bins[b] counts the
// level low + b. For an image of 8 bits, SLICE is 256, and `low` is only ever 0.
#include "levels.h"
#include "scan.h"

#define SLICE (LEVELS < LOCAL_BINS ? LEVELS : LOCAL_BINS)

kernel void count(global const pixel *in, uint length, global uint *counts) {
    local uint bins[SLICE];
    for (uint low = 0; low < LEVELS; low += SLICE) {
        for (uint b = get_local_id(0); b < SLICE; b += GROUP)
            bins[b] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint i = get_global_id(0); i < length; i += get_global_size(0))
            if (in[i] - low < SLICE)
                atomic_inc(&bins[in[i] - low]);
        barrier(CLK_LOCAL_MEM_FENCE);
        // TODO
    }
}

kernel void map(global const pixel *in, global pixel *out, uint length, global const pixel *table) {
    for (uint i = get_global_id(0); i < length; i += get_global_size(0))
        out[i] = table[in[i]];
}
