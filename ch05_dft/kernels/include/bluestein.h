// Bluestein's method, for a length that a step's radices do not divide.
// Since 2kn = k^2 + n^2 - (k - n)^2, with chirp[n] = exp(-pi i n^2 / length),
//
//   X[k] = chirp[k] * sum of (x[n] * chirp[n]) * conjugate(chirp[k - n])
//
// The sum is a convolution, which FFTs of any `padded` length of at least 2 * length - 1 can do:
// chirp_in, the step's FFT, multiply, its inverse FFT, chirp_out.
//
// Launch: a 2D range over one batch of padded lines, the `count` from line `first` on. They lie as
// rows, or if `across` is set as columns, so that neighbours stay neighbours.
#include "complex.h"

typedef struct {
    uint line, n; // in the batch
    uint index;   // in its buffer
} Spot;

INLINE Spot spot(uint count, uint padded, uint across) {
    uint x = get_global_id(0), y = get_global_id(1);
    return across ? (Spot){x, y, y * count + x} : (Spot){y, x, y * padded + x};
}

// Where point n of a line lies in the data.
INLINE uint data_index(uint line, uint n, uint length, uint stride) {
    return (line / stride * length + n) * stride + line % stride;
}

kernel void chirp_in(global const float2 *in, global float2 *out, uint count, uint padded,
                     uint across, uint first, uint length, uint stride, global const float2 *chirp,
                     float sign) {
    Spot at = spot(count, padded, across);
    if (at.line >= count || at.n >= padded)
        return;
    float2 x = 0;
    if (at.n < length)
        x = times(conjugate(in[data_index(first + at.line, at.n, length, stride)], sign),
                  chirp[at.n]);
    out[at.index] = x;
}

// `response` is the FFT of conjugate(chirp[n]), for n from 1 - length to length - 1.
kernel void multiply(global const float2 *in, global float2 *out, uint count, uint padded,
                     uint across, global const float2 *response) {
    Spot at = spot(count, padded, across);
    if (at.line < count && at.n < padded)
        out[at.index] = times(in[at.index], response[at.n]);
}

kernel void chirp_out(global const float2 *in, global float2 *out, uint count, uint padded,
                      uint across, uint first, uint length, uint stride, global const float2 *chirp,
                      float sign, float scale) {
    Spot at = spot(count, padded, across);
    if (at.line < count && at.n < length)
        out[data_index(first + at.line, at.n, length, stride)] =
            conjugate(times(in[at.index], chirp[at.n]), sign) * scale;
}
