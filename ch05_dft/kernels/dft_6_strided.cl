// Idea: strided lines with coalesced access, in place of transposes. The points of a column lie
// `stride` apart, so a work-item's own reads are far from each other. But what counts on a GPU is
// that adjacent items access adjacent addresses. So let adjacent items take the same butterfly of
// adjacent columns: their loads coalesce, and the two passes through memory to transpose are gone.
//
//   item       0   1   2   3     a stage of radix 2 on four columns of two points
//   x[0]       a0  b0  c0  d0
//   x[1]       a1  b1  c1  d1
//
// Launch: as `mixed`, with one more argument. `stride` is 1 for rows, and the width for columns.
typedef float2 point;
#include "butterfly.h"

INLINE void stage(const uint R, global const float2 *in, global float2 *out, uint points, uint N,
                  uint done, global const float2 *roots, float sign, float scale, uint stride) {
    uint item = get_global_id(0);
    if (item >= points / R)
        return;
    uint column = item % stride, b = item / stride % (N / R), p = b / done, q = b % done;
    uint first = item / stride / (N / R) * N * stride + column; // of the item's line

    float2 x[MAX_RADIX];
    EACH(j, R)
        x[j] = conjugate(in[first + stride * (b + N / R * j)], sign);
    butterfly(x, R);
    EACH(k, R)
        out[first + stride * (q + done * (R * p + k))] =
            conjugate(times(x[k], roots[p * k * done]), sign) * scale;
}

// R is a constant in each of these kernels, so the loops unroll and x stays in registers.
#define KERNEL(R)                                                                                  \
    kernel void strided##R(global const float2 *in, global float2 *out, uint points, uint N,       \
                           uint done, global const float2 *roots, float sign, float scale,         \
                           uint stride) {                                                          \
        stage(R, in, out, points, N, done, roots, sign, scale, stride);                            \
    }
FOR_RADICES(KERNEL)
