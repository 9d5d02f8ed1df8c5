// Idea: neighbouring windows share most of their pairs, so find each pair's angle once. A pixel
// keeps its angles to the later pixels that can share a window with it: at WINDOW = 5 those are 40,
// where each window of the original works out 600. spectra.h lists the arguments and macros.
//
//   partners of P, at WINDOW = 3:    .  .  P  0  1
//                                    2  3  4  5  6
//                                    7  8  9 10 11
#include "spectra.h"

#define SPAN (2 * WINDOW - 1)
#define PARTNERS (2 * WINDOW * (WINDOW - 1))

// A unit vector is filled up with zeros to a whole number of float16.
uint vector_count(uint bands) {
    return (bands + 15) / 16;
}

// One work-item a pixel.
kernel void normalise(uint lines, uint samples, uint bands, global const float *cube,
                      global const uchar *valid, global float *units) {
    size_t pixel = get_global_id(0);
    if (pixel >= lines * samples || !valid[pixel])
        return;
    global const float *spectrum = cube + pixel * bands;
    global float *unit = units + pixel * 16 * vector_count(bands);
    float2 factors = unit_factors(spectrum, bands);
    for (uint b = 0; b < 16 * vector_count(bands); b++)
        unit[b] = b < bands ? spectrum[b] * factors.x * factors.y : 0;
}

// |u - sign * v|^2
float chord_square(global const float16 *u, global const float16 *v, float sign, uint count) {
    float16 squares = 0;
    for (uint i = 0; i < count; i++) {
        float16 difference = u[i] - sign * v[i];
        squares += difference * difference;
    }
    float8 eight = squares.lo + squares.hi;
    float4 four = eight.lo + eight.hi;
    return (four.x + four.y) + (four.z + four.w);
}

// One work-item for each pixel and partner. A pair with a missing pixel gets the angle 0.
kernel void pair_angles(uint lines, uint samples, uint bands, global const float16 *units,
                        global const uchar *valid, global float *angles) {
    size_t pair = get_global_id(0);
    if (pair / PARTNERS >= lines * samples)
        return;
    uint pixel = pair / PARTNERS, count = vector_count(bands);
    int cell = pair % PARTNERS + WINDOW; // of the drawing above, in raster order
    int partner =
        pixel_at(lines, samples, valid, (long)(pixel % samples) + cell % SPAN - (WINDOW - 1),
                 pixel / samples + cell / SPAN);
    float angle = 0;
    if (valid[pixel] && partner != NO_PIXEL) {
        global const float16 *u = units + (size_t)pixel * count,
                             *v = units + (size_t)partner * count;
        float square = chord_square(u, v, 1, count);
        angle = square <= 2 ? angle_of_chord(square)
                            : M_PI_F - angle_of_chord(chord_square(u, v, -1, count));
    }
    angles[pair] = angle;
}

// One work-item a window. Each pixel's sum runs over the others in raster order, so that equal
// pixels get equal sums, and the first of them wins.
kernel void vote(uint lines, uint samples, uint bands, global const float *angles,
                 global const uchar *valid, global int *winners) {
    uint centre = get_global_id(0);
    if (centre >= lines * samples)
        return;
    float sums[PLACES];
    for (int place = 0; place < PLACES; place++)
        sums[place] = 0;

    int winner = NO_PIXEL, present = 0;
    float best = -1;
    for (int place = 0; place < PLACES; place++) {
        int pixel = window_pixel(lines, samples, valid, centre, place);
        if (pixel == NO_PIXEL)
            continue;
        float sum = sums[place];
        for (int later = place + 1; later < PLACES; later++) {
            int dx = later % WINDOW - place % WINDOW, dy = later / WINDOW - place / WINDOW;
            float angle = angles[(size_t)pixel * PARTNERS + (dy * SPAN + dx - 1)];
            sum += angle;
            sums[later] += angle;
        }
        present++;
        if (sum > best) {
            best = sum;
            winner = pixel;
        }
    }
    winners[centre] = present >= 2 ? winner : NO_PIXEL;
}
