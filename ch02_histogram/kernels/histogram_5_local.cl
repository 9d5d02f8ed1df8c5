// Idea: privatization. Each work-group has a histogram of its own in local memory, where atomics
// are quick and only that group competes for them. It is added to the global one once, at the end.
// If the levels do not fit in local memory, they are counted a slice at a time.
// Launch: a few work-groups for each compute unit; an item takes every n-th pixel. levels.h lists
// the arguments and macros.
#include "levels.h"
#include "scan.h"

#define SLICE (LEVELS < LOCAL_BINS ? LEVELS : LOCAL_BINS)

kernel void count(global const pixel *in, uint length, global uint *counts) {
    local uint bins[SLICE];
    for (uint low = 0; low < LEVELS; low += SLICE) {
        for (uint bin = get_local_id(0); bin < SLICE; bin += GROUP)
            bins[bin] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint i = get_global_id(0); i < length; i += get_global_size(0))
            if (in[i] - low < SLICE)
                atomic_inc(&bins[in[i] - low]);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint bin = get_local_id(0); bin < SLICE; bin += GROUP)
            if (bins[bin] > 0)
                atomic_add(&counts[low + bin], bins[bin]);
    }
}

kernel void map(global const pixel *in, global pixel *out, uint length, global const pixel *table) {
    for (uint i = get_global_id(0); i < length; i += get_global_size(0))
        out[i] = table[in[i]];
}
