// The largest and the smallest projection so far, and the pixels that have them. The host includes
// this file too.
//
// Steps that add up a projection with fma(), band after band, round alike on all devices, and two
// pixels with the same spectrum tie exactly.
#ifndef EXTREMES_H
#define EXTREMES_H

#include "strip.h"

// Aligned, it moves in one load or store.
typedef struct __attribute__((aligned(16))) {
    float high, low;
    int highest, lowest;
} Extremes;

// No macro, since Mesa 25 miscompiles a literal of this type that is stored into an array.
// 1 / 0 is INFINITY, which NVIDIA's compiler does not take for a constant.
#ifdef __OPENCL_C_VERSION__
constant Extremes NO_EXTREMES = {-1.0f / 0.0f, 1.0f / 0.0f, NO_PIXEL, NO_PIXEL};
#endif

// Call it in raster order, and a tie stays with the first pixel. The NaN of an invalid pixel loses
// both comparisons.
static inline void consider(Extremes *so_far, float projection, int pixel) {
    if (projection > so_far->high) {
        so_far->high = projection;
        so_far->highest = pixel;
    }
    if (projection < so_far->low) {
        so_far->low = projection;
        so_far->lowest = pixel;
    }
}

#endif
