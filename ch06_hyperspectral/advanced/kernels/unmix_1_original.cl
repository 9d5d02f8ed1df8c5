// Idea: a small solver for each pixel. `project_scalars` brings a spectrum down to MATERIALS
// numbers, and then one work-item runs a whole iterative algorithm on them, in its private memory.
// The document has no unmixing, so these are the plainest kernels for it.
// Launch: a work-item a pixel. planes.h lists the arguments, and purest.h has the small kernels.
#include "purest.h"

// The square outside the rows is the whole less the squares along them, by Pythagoras' theorem.
// That difference loses its digits when it is small, so below `trusted` times the whole it is
// worked out band by band. With a `list`, work-item i takes the pixel list[i].
kernel void project_scalars(Strip strip, global const float *cube, global const float *rows,
                            global const uint *list, uint count, float trusted, global float *y) {
    size_t i = get_global_id(0);
    if (i >= count)
        return;
    global const float *spectrum = cube + (list ? list[i] : i) * strip.bands;
    float along[MATERIALS], whole = 0;
    for (uint b = 0; b < strip.bands; b++)
        whole += spectrum[b] * spectrum[b];
    float outside = whole;
    for (uint k = 0; k < MATERIALS; k++) {
        float sum = 0;
        for (uint b = 0; b < strip.bands; b++)
            sum += spectrum[b] * rows[k * strip.bands + b];
        y[PLANE(k) + i] = along[k] = sum;
        outside -= sum * sum;
    }
    if (outside < trusted * whole) {
        outside = 0;
        for (uint b = 0; b < strip.bands; b++) {
            float rest = spectrum[b];
            for (uint k = 0; k < MATERIALS; k++)
                rest -= along[k] * rows[k * strip.bands + b];
            outside += rest * rest;
        }
    }
    y[PLANE(OUTSIDE) + i] = outside;
    y[PLANE(WHOLE) + i] = whole;
}

// Column j of a triangle has j + 1 numbers.
#define COLUMN(j) ((j) * ((j) + 1) / 2)
#define MOST_ROUNDS (8 * MATERIALS)
#define ROUNDING 4e-14f // the square of a residual that is only rounding, relative to the pixel's

// Takes out of `from` what it has of `q`, and returns how many times that was.
static float take_out(float *from, const float *q, float inverse_square, int length) {
    float times = 0;
    for (int i = 0; i < length; i++)
        times += from[i] * q[i];
    times *= inverse_square;
    for (int i = 0; i < length; i++)
        from[i] -= times * q[i];
    return times;
}

// Least squares with only the columns of R that are `in`, by the modified Gram-Schmidt method. The
// normal equations would be shorter, but they lose twice the digits, and a float has none to spare.
// `rest` comes as y, and leaves as y - R z.
static void fit(global const float *triangle, const bool *in, float *z, float *rest) {
    float q[COLUMN(MATERIALS)], times[COLUMN(MATERIALS)], inverse_squares[MATERIALS];
    for (int j = 0; j < MATERIALS; j++) {
        z[j] = 0;
        if (!in[j])
            continue;
        float *own = q + COLUMN(j), square = 0;
        for (int i = 0; i <= j; i++)
            own[i] = triangle[j * MATERIALS + i];
        for (int i = 0; i < j; i++)
            times[COLUMN(j) + i] =
                in[i] ? take_out(own, q + COLUMN(i), inverse_squares[i], i + 1) : 0;
        for (int i = 0; i <= j; i++)
            square += own[i] * own[i];
        inverse_squares[j] = 1 / square;
        z[j] = take_out(rest, own, inverse_squares[j], j + 1);
    }
    for (int j = MATERIALS - 1; j >= 0; j--) {
        if (!in[j])
            continue;
        z[j] += take_out(rest, q + COLUMN(j), inverse_squares[j], j + 1); // what rounding has left
        for (int i = 0; i < j; i++)
            z[i] -= z[j] * times[COLUMN(j) + i];
    }
}

// Moves `a` towards z, as far as it stays non-negative, and takes out the materials that stop it.
// Returns whether it got there.
static bool advance(float *a, const float *z, bool *in) {
    float reach[MATERIALS], step = 2;
    for (int k = 0; k < MATERIALS; k++) {
        reach[k] = !in[k] || z[k] > 0 ? 2 : a[k] > 0 ? a[k] / (a[k] - z[k]) : 0;
        step = min(step, reach[k]);
    }
    bool arrived = step == 2;
    for (int k = 0; k < MATERIALS; k++) {
        in[k] = in[k] && (arrived || reach[k] > step);
        a[k] = arrived ? z[k] : in[k] ? max(a[k] + step * (z[k] - a[k]), 0.0f) : 0;
    }
    return arrived;
}

// The material that is left out and would lower the residual most steeply, or -1 if none would.
static int steepest(global const float *triangle, const bool *in, const float *rest, float whole) {
    float most = 0, square = 0;
    int best = -1;
    for (int j = 0; j < MATERIALS; j++) {
        float slope = 0;
        for (int i = 0; i <= j && !in[j]; i++)
            slope += triangle[j * MATERIALS + i] * rest[i];
        if (slope > most)
            most = slope, best = j;
        square += rest[j] * rest[j];
    }
    return square > ROUNDING * whole ? best : -1;
}

// Non-negative least squares, by Lawson and Hanson's active-set method. Fit the materials that are
// in. If that makes one negative, go only part of the way and take it out. Otherwise bring in the
// most promising of the others, until there is none.
kernel void solve(Strip strip, global const float *y, global const float *triangle,
                  global float *shares) {
    size_t pixel = get_global_id(0);
    if (pixel >= strip.end)
        return;
    float a[MATERIALS], z[MATERIALS], rest[MATERIALS], whole = y[PLANE(WHOLE) + pixel];
    bool in[MATERIALS];
    for (int k = 0; k < MATERIALS; k++)
        in[k] = true, a[k] = 0;
    for (int round = 0, newest = -1; round < MOST_ROUNDS && whole > 0; round++) {
        for (int k = 0; k < MATERIALS; k++)
            rest[k] = y[PLANE(k) + pixel];
        fit(triangle, in, z, rest);
        if (newest >= 0 && z[newest] <= 0) // its promise was only rounding
            break;
        newest = -1;
        if (!advance(a, z, in))
            continue;
        newest = steepest(triangle, in, rest, whole);
        if (newest < 0)
            break;
        in[newest] = true;
    }

    float sum = 0, square = y[PLANE(OUTSIDE) + pixel];
    for (int i = 0; i < MATERIALS; i++) {
        float miss = y[PLANE(i) + pixel];
        for (int j = i; j < MATERIALS; j++)
            miss -= triangle[j * MATERIALS + i] * a[j];
        square += miss * miss;
        sum += a[i];
    }
    for (int k = 0; k < MATERIALS; k++)
        shares[PLANE(k) + pixel] = !(whole > 0) ? NAN : sum > 0 ? a[k] / sum : 0;
    shares[PLANE(MATERIALS) + pixel] = whole > 0 ? sqrt(square / whole) : NAN;
}
