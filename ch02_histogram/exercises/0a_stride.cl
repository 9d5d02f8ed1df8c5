// replaces: histogram coarsened
// goal: map sectors_per_request <= 5
//
// Task, 5 minutes: this is right already, but each work-item of `map` takes one unbroken run of
// pixels, which suits only a CPU. See what a warp makes of that with
// `make simulate KERNEL=exercises/0a_stride.cl`, and turn the loop into a grid-stride loop, like
// that of `count`.
//
// There are get_global_size(0) work-items, which together must take all `length` pixels.
#include "levels.h"
#include "scan.h"

kernel void count(global const pixel *in, uint length, global uint *counts) {
    for (uint i = get_global_id(0); i < length; i += get_global_size(0))
        atomic_inc(&counts[in[i]]);
}

kernel void map(global const pixel *in, global pixel *out, uint length, global const pixel *table) {
    size_t run = length / get_global_size(0) + 1, first = get_global_id(0) * run;
    for (size_t i = first; i < first + run && i < length; i++)
        out[i] = table[in[i]];
}
