// Idea: kernel fusion for Bluestein's method, which bluestein.h explains. Eight lines stay in
// the tile from one chirp to the other, so a prime axis takes one pass through memory, not five.
//
// The stages of `vectors` (decimation in frequency) leave the bins in a scrambled order. Run
// backwards (decimation in time), they take that order and give the natural one. A product of two
// spectra needs no particular order, so nothing is ever sorted.
//
// Launch: work-groups of one work-item, for eight lines of `length` points that lie `stride` apart.
//   padded          at least 2 * length - 1, with no prime factor above 5; the tile holds as many
//   radices, roots  those of `prefetch` for `padded`
//   chirp           chirp[n] is exp(-pi i n^2 / length)
//   response        that of bluestein.h, divided by `padded`, and in the scrambled order
#include "dft_12_planes.cl"

// As stage(), but the twiddles come before the butterfly.
INLINE void backward_stage(const uint R, local point *tile, uint length, uint done,
                           global const float *roots) {
    size_t m = length / done / R;
    for (local point *piece = tile; piece < tile + length; piece += R * m) {
        for (size_t p = 0; p < m; p++) {
            local point *at = piece + p;
            point x[5];
            EACH(j, R) {
                global const float *w = roots + 2 * p * j * done;
                x[j] = at[m * j];
                x[j] = j == 0 || m == 1 ? x[j] : turn(x[j], (float2)(w[0], w[1]));
            }
            small_butterfly(x, R);
            EACH(k, R)
                at[m * k] = x[k];
        }
    }
}

APART void backward_stages(local point *tile, uint length, global const uint *radices,
                           global const float *roots) {
    while (*radices > 1)
        radices++;
    for (uint done = length; done > 1;) {
        done /= *--radices;
        // clang-format off
        switch (*radices) {
        case 2: backward_stage(2, tile, length, done, roots); break;
        case 3: backward_stage(3, tile, length, done, roots); break;
        case 4: backward_stage(4, tile, length, done, roots); break;
        default: backward_stage(5, tile, length, done, roots);
        }
        // clang-format on
    }
}

INLINE point conjugated(point a) {
    return conjugate_point(a, 1, 1);
}

// Both transforms are forward ones. The two conjugates make the second an inverse.
kernel void convolution(global const ulong *in, global ulong *out, uint lines, uint stride,
                        uint length, uint padded, global const uint *radices,
                        global const float *roots, global const float2 *chirp,
                        global const float2 *response, local point *tile, float sign, float scale) {
    Share share = {get_global_id(0) * 8, 1, lines, length, stride};
    global const ulong *next = in + line_start(lane_line(share, 1, 7), length, stride);
    load_tile(tile, in, share, sign);
    for (uint n = 0; n < length; n++) {
        tile[n] = turn(tile[n], chirp[n]);
        PREFETCH(next + n * stride); // for the next work-item, which usually gets the same core
    }
    for (uint n = length; n < padded; n++)
        tile[n] = 0;

    stages(tile, padded, radices, roots);
    for (uint n = 0; n < padded; n++)
        tile[n] = conjugated(turn(tile[n], response[n]));
    backward_stages(tile, padded, radices, roots);

    for (uint n = 0; n < length; n++)
        tile[n] = turn(conjugated(tile[n]), chirp[n]);
    store_tile(out, tile, share, 0, sign, scale);
}
