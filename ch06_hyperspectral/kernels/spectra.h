// What every kernel of this chapter is given, and the geometry of spectra.
//
// Arguments  lines, samples, bands  the cube's shape; these three always come first
//            cube                   pixel after pixel in raster order, each with all its bands
//            valid                  a byte a pixel: 1 if it takes part
// Macro      WINDOW                 the side of a window, the document's TAMANO_V
// Range      1D, rounded up to whole work-groups

// A compiler may fuse a * b - c into one step that rounds differently. Then the angle from p to q
// could differ from that from q to p, and two equal pixels would no longer tie.
#pragma OPENCL FP_CONTRACT OFF

#define PLACES (WINDOW * WINDOW)
#define NO_PIXEL (-1)

// The pixel at (x, y), if there is one and it is valid.
int pixel_at(uint lines, uint samples, global const uchar *valid, long x, long y) {
    bool inside = x >= 0 && x < samples && y >= 0 && y < lines;
    return inside && valid[y * samples + x] ? y * samples + x : NO_PIXEL;
}

// The pixel at a place of the window round `centre`. Places count in raster order.
int window_pixel(uint lines, uint samples, global const uchar *valid, uint centre, int place) {
    long y = centre / samples; // NOLINT(clang-analyzer-core.DivideZero): a cube is never empty
    long x = centre - y * samples;
    return pixel_at(lines, samples, valid, x + place % WINDOW - WINDOW / 2,
                    y + place / WINDOW - WINDOW / 2);
}

float sum_of_squares(global const float *spectrum, uint bands, float scale) {
    float sum = 0;
    for (uint b = 0; b < bands; b++)
        sum += (spectrum[b] * scale) * (spectrum[b] * scale);
    return sum;
}

// Two factors that, applied in turn, give a spectrum the length 1. The first is 1, unless the
// squares of the values would be too large or too small for a float.
float2 unit_factors(global const float *spectrum, uint bands) {
    float scale = 1, sum = sum_of_squares(spectrum, bands, 1);
    if (sum < 1e-20f || sum > 1e30f) {
        scale = sum < 1 ? 0x1p90f : 0x1p-80f;
        sum = sum_of_squares(spectrum, bands, scale);
    }
    return (float2)(scale, 1 / sqrt(sum));
}

// The angle between unit vectors u and v, from the square of their chord |u - v|. A float's
// acos(u . v) cannot tell 3.5e-4 from 0. The chord has the same weakness near 180 degrees, so past
// 90 degrees, where its square is 2, callers take pi less the angle between u and -v.
float angle_of_chord(float square) {
    return 2 * asin(sqrt(square) / 2);
}
