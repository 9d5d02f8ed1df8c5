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

// One work-item a band. The centre is the median of a few pixels, which a hot one cannot move.
kernel void find_centre(Strip strip, global const float *cube, global float *centre) {
    enum { FEW = 15 };
    uint band = get_global_id(0), valid = 0;
    if (band >= strip.bands)
        return;
    float values[FEW], median = 0;
#pragma unroll
    for (uint i = 0; i < FEW; i++) {
        values[i] = cube[(size_t)mul_hi(i * 0x9E3779B1u, strip.end) * strip.bands + band];
        valid += !isnan(values[i]);
    }
#pragma unroll
    for (uint i = 0; i < FEW; i++) {
        uint below = 0, at_most = 0;
#pragma unroll
        for (uint k = 0; k < FEW; k++)
            below += values[k] < values[i], at_most += values[k] <= values[i];
        median = below <= valid / 2 && valid / 2 < at_most ? values[i] : median;
    }
    centre[band] = median;
}

#endif
