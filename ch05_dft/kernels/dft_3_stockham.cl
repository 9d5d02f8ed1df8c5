// Idea: the fast Fourier transform, which the slides leave as future work ("Trabalhos Futuros").
// Add the two halves of a row. The DFT of that sum, which has N/2 points, gives the even-numbered
// bins. Subtract the halves and multiply point p by its twiddle factor, exp(-2 pi i p / N), and the
// DFT gives the odd-numbered bins. So a stage leaves two problems of half the length.
//
// Stockham's way of storing them keeps the problems interleaved, so the bins end up in order.
// Before a stage there are `done` of them, and point p of problem q lies at q + done * p:
//
//   done = 1   a0 a1 a2 a3 a4 a5 a6 a7
//   done = 2   e0 o0 e1 o1 e2 o2 e3 o3     e0 = a0 + a4, o0 = a0 - a4, o1 = (a1 - a5) * roots[1]
//
// Launch: log2 N times, one work-item for two points. The data is rows of N points, a power of 2.
#include "complex.h"

kernel void radix2(global const float2 *in, global float2 *out, uint points, uint N, uint done,
                   global const float2 *roots, float sign, float scale) {
    uint item = get_global_id(0);
    if (item >= points / 2)
        return;
    uint row = item / (N / 2), b = item % (N / 2), p = b / done, q = b % done;
    in += row * N, out += row * N;

    float2 x0 = conjugate(in[b], sign), x1 = conjugate(in[b + N / 2], sign);
    out[q + done * (2 * p)] = conjugate(x0 + x1, sign) * scale;
    out[q + done * (2 * p + 1)] = conjugate(times(x0 - x1, roots[p * done]), sign) * scale;
}
