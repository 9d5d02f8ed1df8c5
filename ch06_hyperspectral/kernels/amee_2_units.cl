// Idea: precomputation. The original finds a spectrum's length 625 times, at WINDOW = 5. Find it
// once, and keep the unit vectors. Nothing is then left to generate. The first and last kernels are
// the original's.
// Launch: one work-item a window, once for each place. strip.h lists the arguments.
#include "amee_1_original.cl"

// Makes every spectrum's unit vector, in a second cube. One work-item a pixel.
kernel void normalise(Strip strip, global const float *cube, global float *units) {
    size_t pixel = get_global_id(0);
    if (pixel >= strip.lines * strip.samples)
        return;
    float factor = unit_factor(cube + pixel * strip.bands, strip.bands);
    for (size_t i = pixel * strip.bands; i < (pixel + 1) * strip.bands; i++)
        units[i] = cube[i] * factor;
}

float unit_angle(Strip strip, global const float *units, size_t p, size_t q) {
    return angle_between(units + p * strip.bands, 1, units + q * strip.bands, 1, strip.bands);
}

kernel void accumulate_units(Strip strip, global const float *units, global const int *windows,
                             uint place, global float *sums) {
    size_t w = get_global_id(0);
    if (w >= strip.end - strip.begin || windows[w * PLACES + place] == NO_PIXEL)
        return;
    global const int *pixels = windows + w * PLACES;
    float sum = 0;
    for (uint other = 0; other < PLACES; other++)
        if (other != place && pixels[other] != NO_PIXEL)
            sum += unit_angle(strip, units, pixels[place], pixels[other]);
    sums[w * PLACES + place] = sum;
}
