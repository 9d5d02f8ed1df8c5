// replaces: ppi vectors
//
// Task, 5 minutes: finish projections(), which projects one pixel on 16 skewers at once. panel[b]
// holds band b of all 16. Use fma(), whose three arguments must all be float16; (float16)x puts
// one value into all the lanes.
//
// One work-item is given all the skewers, and the pixels from `begin` to before `end`. Exercise 3
// starts from there, and makes it quick.
#include "skewers.h"

float16 projections(global const float *spectrum, global const float16 *panel, uint bands) {
    float16 sums = 0;
    for (uint b = 0; b < bands; b++)
        sums += spectrum[b]; // TODO: times each skewer's component
    return sums;
}

kernel void project(Strip strip, global const float *cube, global const float16 *skewers,
                    uint count, global Extremes *parts, uint part_pixels) {
    size_t part = get_global_id(1), begin = part * part_pixels, bands = strip.bands;
    size_t end = min(begin + part_pixels, (size_t)strip.end);
    for (size_t first = 0; first < count; first += 16) {
        Extremes found[16];
        for (uint s = 0; s < 16; s++)
            found[s] = NO_EXTREMES;
        for (size_t pixel = begin; pixel < end; pixel++) {
            float each[16];
            vstore16(projections(cube + pixel * bands, skewers + first / 16 * bands, bands), 0,
                     each);
            for (uint s = 0; s < 16; s++)
                consider(&found[s], each[s], pixel);
        }
        for (uint s = 0; s < 16; s++)
            parts[part * count + first + s] = found[s];
    }
}
