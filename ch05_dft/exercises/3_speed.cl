// replaces: dft stockham
//
// Task, 90 minutes: do the slides' future work, and write one stage of an FFT. Then come near the
// solution's time.
//   1. A problem is a transform of M points, x[0] to x[M - 1]. Show on paper that its even bins are
//      the transform of x[p] + x[p + M/2], and its odd bins that of
//      (x[p] - x[p + M/2]) exp(-2 pi i p / M), for p below M/2.
//   2. Before a stage, a row holds `done` problems of M = N / done points, and point p of problem q
//      lies at q + done * p. After it there are twice as many, stored by the same rule: the even
//      bins' problem keeps the number q, and the odd bins' gets q + done.
//   3. N and `done` are powers of 2. Can you do without dividing?
//
// One work-item is given two points of one row; there are points / 2 items, and some more that
// must do nothing. roots[j] is exp(-2 pi i j / N). Pass every point through conjugate(point, sign)
// on its way in and out, and multiply the results by `scale`: see ../kernels/include/complex.h.
#include "complex.h"

kernel void radix2(global const float2 *in, global float2 *out, uint points, uint N, uint done,
                   global const float2 *roots, float sign, float scale) {
    // TODO
}
