// The second cube of unit vectors, as amee_2_units.cl makes it, for the steps that take a Strip.
#include "angles.h"
#include "strip.h"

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
