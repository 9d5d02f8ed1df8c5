// Idea: thread coarsening, with a grid-stride loop. The host starts only enough work-items to fill
// the device, and each takes every n-th pixel, where n is their number. Adjacent items still read
// adjacent pixels, so a GPU coalesces their loads. Fewer work-groups have to be started, and each
// now sees many pixels, which the next step needs.
// Launch: a few work-groups for each compute unit. levels.h lists the arguments and macros.
#include "levels.h"
#include "scan.h"

kernel void count(global const pixel *in, uint length, global uint *counts) {
    for (uint i = get_global_id(0); i < length; i += get_global_size(0))
        atomic_inc(&counts[in[i]]);
}

kernel void map(global const pixel *in, global pixel *out, uint length, global const pixel *table) {
    for (uint i = get_global_id(0); i < length; i += get_global_size(0))
        out[i] = table[in[i]];
}
