// Idea: a mixed-radix FFT. A stage of radix R makes R problems of each one, so radix 16 does the
// work of four stages of radix 2 in registers, for one pass through memory. The odd radices let the
// FFT take every length with no prime factor above 13. The transposes are those of `tiled`.
// Launch: as `stockham`, with one work-item for R points.
typedef float2 point;
#include "butterfly.h"

INLINE void stage(const uint R, global const float2 *in, global float2 *out, uint points, uint N,
                  uint done, global const float2 *roots, float sign, float scale) {
    uint item = get_global_id(0);
    if (item >= points / R)
        return;
    uint row = item / (N / R), b = item % (N / R), p = b / done, q = b % done;
    in += row * N, out += row * N;

    float2 x[MAX_RADIX];
    EACH(j, R)
        x[j] = conjugate(in[b + N / R * j], sign);
    butterfly(x, R);
    EACH(k, R)
        out[q + done * (R * p + k)] = conjugate(times(x[k], roots[p * k * done]), sign) * scale;
}

// R is a constant in each of these kernels, so the loops unroll and x stays in registers.
#define KERNEL(R)                                                                                  \
    kernel void mixed##R(global const float2 *in, global float2 *out, uint points, uint N,         \
                         uint done, global const float2 *roots, float sign, float scale) {         \
        stage(R, in, out, points, N, done, roots, sign, scale);                                    \
    }
FOR_RADICES(KERNEL)
