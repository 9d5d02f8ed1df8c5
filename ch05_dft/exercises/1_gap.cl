// replaces: dft table
//
// Task, 10 minutes: sum one bin, X[k] = the sum of x[n] exp(-2 pi i k n / N), with no sine or
// cosine. roots[j] is exp(-2 pi i j / N) for j below N, and times() multiplies complex numbers.
//
// One work-item is given one point, which may be past the `points` that there are. The data is rows
// of N points. conjugate() lets the forward sum serve the inverse too: see
// ../kernels/include/complex.h.
#include "complex.h"

kernel void sum(global const float2 *in, global float2 *out, uint points, uint N,
                global const float2 *roots, float sign, float scale) {
    if (get_global_id(0) >= points)
        return;
    uint row = get_global_id(0) / N, k = get_global_id(0) % N;
    float2 Xk = 0;
    for (uint n = 0; n < N; n++) {
        float2 x = conjugate(in[row * N + n], sign);
        Xk += x; // TODO: times its root
    }
    out[row * N + k] = conjugate(Xk, sign) * scale;
}
