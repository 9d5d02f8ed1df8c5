// The geometry of spectra, for AMEE.
#ifndef ANGLES_H
#define ANGLES_H

// A compiler may fuse a * b - c into one step that rounds differently. Then the angle from p to q
// could differ from that from q to p, and two equal pixels would no longer tie.
#pragma OPENCL FP_CONTRACT OFF

// The factor that gives a spectrum the length 1.
float unit_factor(global const float *spectrum, uint bands) {
    float sum = 0;
    for (uint b = 0; b < bands; b++)
        sum = fma(spectrum[b], spectrum[b], sum);
    return 1 / sqrt(sum);
}

// The square of the chord between the unit vectors u * to_u and v * to_v.
float chord_square(global const float *u, float to_u, global const float *v, float to_v,
                   uint bands) {
    float square = 0;
    for (uint b = 0; b < bands; b++) {
        float difference = u[b] * to_u - v[b] * to_v;
        square = fma(difference, difference, square);
    }
    return square;
}

// A float's acos(u . v) cannot tell 3.5e-4 from 0, so the angle is taken from the chord.
#define ANGLE_OF_CHORD(square) (2 * asin(sqrt(square) / 2))

// The chord has the same weakness near 180 degrees. Past this square, which is 162 degrees, the
// angle is pi less that between u and -v.
#define NEARLY_OPPOSITE 3.9f

float angle_from(float square, global const float *u, float to_u, global const float *v, float to_v,
                 uint bands) {
    if (square > NEARLY_OPPOSITE)
        return M_PI_F - ANGLE_OF_CHORD(chord_square(u, to_u, v, -to_v, bands));
    return ANGLE_OF_CHORD(square);
}

float angle_between(global const float *u, float to_u, global const float *v, float to_v,
                    uint bands) {
    return angle_from(chord_square(u, to_u, v, to_v, bands), u, to_u, v, to_v, bands);
}

#endif
