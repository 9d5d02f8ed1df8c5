// Idea: SIMD for a CPU, across neighbouring lines. Eight lines need the same arithmetic at every
// step, so one instruction serves them all and no stage needs a shuffle. One work-item takes them
// through every stage, in a tile that stays in its core's cache.
//
// Launch: work-groups of one work-item, for `blocks` times eight lines. lines.h has the arguments
// that say where those lie. No macros, so one build serves every shape.
//   radices   the stages: 4, or primes up to 13
//   roots     roots[n] is exp(-2 pi i n / length)
//   order     where the stages leave each bin
//   tile      room for blocks * length points
typedef float16 point;
#include "lanes.h"

// The stage of `fused`, which writes where it read, on eight lines at once.
INLINE void stage(const uint R, local point *tile, uint length, uint done,
                  global const float *roots) {
    size_t m = length / done / R;
    for (local point *piece = tile; piece < tile + length; piece += R * m) {
        for (size_t p = 0; p < m; p++) {
            local point *at = piece + p;
            point x[13];
            EACH(j, R)
                x[j] = at[m * j];
            small_butterfly(x, R);
            EACH(k, R) {
                global const float *w = roots + 2 * p * k * done;
                x[k] = k == 0 || m == 1 ? x[k] : turn(x[k], (float2)(w[0], w[1]));
            }
            EACH(k, R)
                at[m * k] = x[k];
        }
    }
}

// R must be a constant in each stage, for x to stay in registers.
APART void any_stage(uint radix, local point *tile, uint length, uint done,
                     global const float *roots) {
    // clang-format off
    switch (radix) {
    case 2: stage(2, tile, length, done, roots); break;
    case 3: stage(3, tile, length, done, roots); break;
    case 4: stage(4, tile, length, done, roots); break;
    case 5: stage(5, tile, length, done, roots); break;
    case 7: stage(7, tile, length, done, roots); break;
    case 11: stage(11, tile, length, done, roots); break;
    default: stage(13, tile, length, done, roots);
    }
    // clang-format on
}

INLINE void stages(local point *tile, uint length, global const uint *radices,
                   global const float *roots) {
    for (uint done = 1; done < length; done *= *radices++)
        any_stage(*radices, tile, length, done, roots);
}

APART point lane_twiddles(Share from, uint block, uint bin, uint stride) {
    float2 w[8];
    for (uint lane = 0; lane < 8; lane++)
        w[lane] = line_twiddle(lane_line(from, block, lane), bin, from.length, from.step, stride);
    return to_point(vload16(0, (float *)w), -1);
}

INLINE point lane_times(point a, point b) {
    return a * (point)(b.lo, b.lo) + times_i(a) * (point)(b.hi, b.hi);
}

// The twiddles between two passes. That of bin k + j is the product of those of k and of j.
APART void twiddle(local point *tile, Share from, uint block, uint stride,
                   global const uint *order) {
    point fine[32];
    for (uint j = 0; j < min(from.length, 32u); j++)
        fine[j] = lane_twiddles(from, block, j, stride);
    for (uint k = 0; k < from.length; k += 32) {
        point coarse = lane_twiddles(from, block, k, stride);
        for (uint j = 0; j < min(from.length - k, 32u); j++)
            tile[order[k + j]] = lane_times(tile[order[k + j]], lane_times(coarse, fine[j]));
    }
}

kernel void pass(global const ulong *in, global ulong *out, uint lines, uint span, uint stride,
                 uint length, uint blocks, global const uint *radices, global const float *roots,
                 global const uint *order, local point *tile, float sign, float scale) {
    uint first = get_global_id(0) * blocks * 8;
    blocks = min(blocks, (lines - first + 7) / 8);
    Share from = {first, blocks, lines, length, span}, to = {first, blocks, lines, length, stride};

    load_tile(tile, in, from, sign);
    for (uint block = 0; block < blocks; block++) {
        stages(tile + block * length, length, radices, roots);
        if (span != stride)
            twiddle(tile + block * length, from, block, stride, order);
    }
    store_tile(out, tile, to, order, sign, scale);
}
