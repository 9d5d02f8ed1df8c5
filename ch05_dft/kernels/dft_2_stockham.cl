// Idea: the fast Fourier transform, which the slides leave as future work. A transform of length
// R * m is m small ones of length R, a turn by the "twiddle" roots, and R transforms of length m.
// One launch does the first two, for one factor R. Stockham's way of storing the results leaves the
// last stage's bins in order, and `stride` reaches any axis without a transpose.
//
// Launch: one work-item for R points. A line has `length` points that lie `stride` apart.
// `done` is the product of the earlier radices, and roots[n] is exp(-+2 pi i n / length).
//
//   with s = done * stride, m = length / (done * R), p < m and q < s:
//   reads   in[q + s * (p + m * j)]    j < R
//   writes  out[q + s * (R * p + k)]   k < R, turned by roots[p * k * done]
#include "complex.h"

#include "bluestein.h"

#define INLINE static inline __attribute__((always_inline))

// The transform of R points, in place. Its own roots are every `step`-th of the table.
INLINE void butterfly(float2 *x, const uint R, global const float2 *roots, uint step) {
    if (R == 2) {
        float2 sum = x[0] + x[1];
        x[1] = x[0] - x[1];
        x[0] = sum;
    } else if (R == 4) {
        float2 a = x[0] + x[2], b = x[0] - x[2], c = x[1] + x[3];
        float2 d = times_i(x[1] - x[3]) * roots[step].y; // that root is -i or +i
        x[0] = a + c, x[1] = b + d, x[2] = a - c, x[3] = b - d;
    } else {
        float2 sums[13];
#pragma unroll
        for (uint k = 0; k < R; k++) {
            sums[k] = x[0];
#pragma unroll
            for (uint j = 1; j < R; j++)
                sums[k] += times(x[j], roots[j * k % R * step]);
        }
#pragma unroll
        for (uint k = 0; k < R; k++)
            x[k] = sums[k];
    }
}

// R is a constant in each kernel below, so the loops unroll and x stays in registers.
INLINE void stage(const uint R, global const float2 *in, global float2 *out, uint points,
                  uint length, uint stride, uint done, global const float2 *roots, float scale) {
    uint item = get_global_id(0);
    if (item >= points / R)
        return;
    uint s = done * stride, span = length * stride / R; // span is s * m
    uint within = item % span, base = (item - within) * R, p = within / s, q = within % s;

    float2 x[13];
#pragma unroll
    for (uint j = 0; j < R; j++)
        x[j] = in[base + within + span * j];
    butterfly(x, R, roots, length / R);
#pragma unroll
    for (uint k = 0; k < R; k++)
        out[base + q + s * (R * p + k)] = times(x[k], roots[p * k * done]) * scale;
}

#define RADIX(R)                                                                                   \
    kernel void radix##R(global const float2 *in, global float2 *out, uint points, uint length,    \
                         uint stride, uint done, global const float2 *roots, float scale) {        \
        stage(R, in, out, points, length, stride, done, roots, scale);                             \
    }
RADIX(2)
RADIX(3)
RADIX(4)
RADIX(5)
RADIX(7)
RADIX(11)
RADIX(13)
