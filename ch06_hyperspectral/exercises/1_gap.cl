// replaces: ppi original
//
// Task, 10 minutes: project each pixel on the skewer, which is the dot product of the two over all
// strip.bands. So far only the first band counts.
//
// One work-item is given one skewer, and there may be more items than the `count` of those. Band b
// of a pixel is cube[pixel * strip.bands + b], and of a skewer
// skewers[skewer_index(strip, skewer, b)]. ../kernels/include/extremes.h has consider().
#include "skewers.h"

kernel void project(Strip strip, global const float *cube, global const float *skewers, uint count,
                    global Extremes *parts) {
    uint skewer = get_global_id(0);
    if (skewer < count) {
        Extremes ends = NO_EXTREMES;
        for (size_t pixel = 0; pixel < strip.end; pixel++) {
            // TODO: all the bands
            float projection = cube[pixel * strip.bands] * skewers[skewer_index(strip, skewer, 0)];
            consider(&ends, projection, pixel);
        }
        parts[skewer] = ends;
    }
}
