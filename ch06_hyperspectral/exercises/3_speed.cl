// replaces: ppi vectors
//
// Task, 2 hours: find every skewer's extremes on a CPU, and come near the solution's time.
//   1. Make it right with three plain loops, as in 1_gap.cl. Note the time.
//   2. Take 16 skewers at once: one band of a panel is one float16. Each lane needs its own
//      extremes, and `a > b ? c : d` works lane by lane.
//   3. Take several pixels at once, so that their sums do not wait for each other. How many fit in
//      the registers?
//
// One work-item is given all `count` skewers, a multiple of 16, and the pixels from `begin` to
// before `end`. It must write the extremes of skewer s among them to own[s]. A tie goes to the
// first pixel. ../kernels/include/skewers.h shows how the skewers lie, and extremes.h there
// has consider().
#include "skewers.h"

kernel void project(Strip strip, global const float *cube, global const float *skewers, uint count,
                    global Extremes *parts, uint part_pixels) {
    size_t part = get_global_id(1), begin = part * part_pixels;
    size_t end = min(begin + part_pixels, (size_t)strip.end);
    global Extremes *own = parts + part * count;
    for (uint s = 0; s < count && begin < end; s++)
        own[s] = NO_EXTREMES; // TODO
}
