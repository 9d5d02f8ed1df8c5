// Idea: a lookup table in place of sine and cosine. exp(-2 pi i kn / N) depends only on kn mod N,
// which integers hold exactly, so the host can compute the N different values once, in double
// precision. That mends the accuracy of `original`, whose transpose this step keeps.
// Launch: one work-item a point. roots[n] is exp(-2 pi i n / N).
#include "complex.h"

kernel void sum(global const float2 *in, global float2 *out, uint points, uint N,
                global const float2 *roots, float sign, float scale) {
    uint i = get_global_id(0), k = i % N;
    if (i >= points)
        return;
    global const float2 *row = in + (i - k);
    float2 total = 0;
    for (uint n = 0, kn = 0; n < N; n++) {
        total += times(conjugate(row[n], sign), roots[kn]);
        kn = kn + k < N ? kn + k : kn + k - N;
    }
    out[i] = conjugate(total, sign) * scale;
}
