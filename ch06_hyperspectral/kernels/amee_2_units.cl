// Idea: precomputation. The original finds a spectrum's length 625 times, at WINDOW = 5. Find it
// once, and keep the unit vectors. Nothing is then left to generate. The first and last kernels are
// the original's, and so are the arguments.
// Launch: one work-item a window, once for each place.
#include "amee_1_original.cl"

// Makes every spectrum's unit vector, in a second cube. One work-item a pixel.
kernel void normalise(uint count, global const float *cube, uint bands, global float *units) {
    size_t pixel = get_global_id(0);
    if (pixel >= count)
        return;
    float factor = unit_factor(cube + pixel * bands, bands);
    for (size_t i = pixel * bands; i < (pixel + 1) * bands; i++)
        units[i] = cube[i] * factor;
}

kernel void accumulate_units(uint count, global const int *windows, global const float *units,
                             uint bands, uint place, global float *sums) {
    size_t w = get_global_id(0);
    if (w >= count || windows[w * PLACES + place] == NO_PIXEL)
        return;
    global const int *pixels = windows + w * PLACES;
    global const float *own = units + (size_t)pixels[place] * bands;
    float sum = 0;
    for (uint other = 0; other < PLACES; other++)
        if (other != place && pixels[other] != NO_PIXEL)
            sum += angle(own, units + (size_t)pixels[other] * bands, 1, bands);
    sums[w * PLACES + place] = sum;
}
