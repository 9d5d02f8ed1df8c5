// What the two steps that screen and verify share. Only a skewer's two extremes matter. So a cheap,
// inexact product screens all the pixels, and only those that may win, by a proven bound on its
// error, are projected again in floats. The votes are then those of every other step, exactly.
//
// The error grows with a spectrum's length, so the screen takes the spectra less a centre. That
// moves all the projections of a skewer alike.
#ifndef SCREEN_H
#define SCREEN_H

#include "strip.h"

#define LEAST 0x1p-100f // a scale below this is not worth having, and has no inverse

// A sum of n products in floats is off by less than this, times the sum of their magnitudes.
float float_error(Strip strip) {
    return (float)(strip.bands + 4) * 0x1.1p-24f;
}

// One work-item a band. The centre lies midway between the second highest and the second lowest of
// a few pixels, so that a hot one cannot move it. fmax() and fmin() pass over an invalid one.
kernel void find_centre(Strip strip, global const float *cube, global float *centre) {
    uint band = get_global_id(0);
    if (band >= strip.bands)
        return;
    float2 first = -INFINITY, second = -INFINITY; // of the values, and of their negatives
#pragma unroll 16
    for (uint i = 0; i < 32; i++) {
        float value = cube[(size_t)mul_hi(i * 0x9E3779B1u, strip.end) * strip.bands + band];
        float2 both = fmax((float2)(value, -value), -INFINITY);
        second = fmax(second, fmin(first, both));
        first = fmax(first, both);
    }
    centre[band] = isinf(second.x) ? 0 : (second.x - second.y) / 2;
}

#endif
