// For the steps that keep no second cube: they store one factor a pixel, and scale as they read.
#include "angles.h"
#include "partners.h"

float sum_of_lanes(float8 lanes) {
    float4 four = lanes.lo + lanes.hi;
    return (four.x + four.y) + (four.z + four.w);
}

// unit_factor(), eight bands at a time. One work-item a pixel.
kernel void find_factors(Strip strip, global const float8 *cube, global float *factors) {
    size_t pixel = get_global_id(0), eights = strip.bands / 8;
    if (pixel >= strip.lines * strip.samples)
        return;
    float8 sums = 0;
    for (size_t i = pixel * eights; i < (pixel + 1) * eights; i++)
        sums = fma(cube[i], cube[i], sums);
    factors[pixel] = 1 / sqrt(sum_of_lanes(sums));
}

// The angle between two pixels, given the square of their chord.
float pair_angle(Strip strip, global const float *cube, global const float *factors, size_t p,
                 size_t q, float square) {
    return angle_from(square, cube + p * strip.bands, factors[p], cube + q * strip.bands,
                      factors[q], strip.bands);
}
