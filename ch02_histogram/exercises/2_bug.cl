// replaces: histogram original
//
// Task, 20 minutes: find the bug. These are the slides' kernels and formula, and they equalize most
// images rightly. What is special about the smallest one that fails? Work out one of its
// pixels by hand, a step at a time, and compare with what the kernel's printf says.
//
// One work-item of `count` is given one grey level, and one of `map` one pixel, which may be past
// the `length` that there are. ../kernels/include/levels.h lists the macros.
#include "levels.h"

// n[level] starts at 0.
kernel void count(global const pixel *in, uint length, global uint *n) {
    uint darker = 0;
    for (uint i = 0; i < length; i++)
        if (in[i] <= get_global_id(0))
            darker++;
    n[get_global_id(0)] += darker;
}

kernel void map(global const pixel *in, global pixel *out, uint length, global const uint *n,
                uint maxval, uint formula) {
    uint i = get_global_id(0), black = black_pixels(n, formula);
    if (i >= length)
        return;
    uint brighter = n[LEVELS - 1] - black, rounding = formula == FORMULA_CDF_MIN ? brighter / 2 : 0;
    out[i] = brighter == 0 ? in[i] : ((n[in[i]] - black) * maxval + rounding) / brighter;
}
