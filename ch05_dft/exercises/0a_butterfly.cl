// replaces: dft stockham
//
// Task, 5 minutes: finish the butterfly. `even` is the sum of the two points, and `odd` is their
// difference times the twiddle factor. A complex number is a float2, for which + and - are right,
// but * is not: use times(a, b).
//
// One work-item is given two points. Their places are worked out here, and are exercise 3's task.
#include "complex.h"

kernel void radix2(global const float2 *in, global float2 *out, uint points, uint N, uint done,
                   global const float2 *roots, float sign, float scale) {
    uint item = get_global_id(0);
    if (item >= points / 2)
        return;
    uint start = item / (N / 2) * N, b = item % (N / 2), p = b / done, q = b % done;
    float2 x0 = conjugate(in[start + b], sign), x1 = conjugate(in[start + b + N / 2], sign);
    float2 twiddle = roots[p * done];

    float2 even = x0, odd = times(x1, twiddle); // TODO

    out[start + q + done * (2 * p)] = conjugate(even, sign) * scale;
    out[start + q + done * (2 * p + 1)] = conjugate(odd, sign) * scale;
}
