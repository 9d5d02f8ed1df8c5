// Idea: kernel fusion through local memory. The stages of a line need only that line, so a barrier
// can part them in place of a launch. A work-group loads `count` adjacent lines into a tile, runs
// all the stages there, and stores the bins: one pass through global memory for the whole axis.
//
// Stockham's stages would need two tiles. These write where they read, so each of the `done`
// problems lies in one piece, which a stage turns into R shorter pieces. The price is that the bins
// end up shuffled: with radix 2 throughout, bin k is at k with its bits reversed.
//
// Launch: a work-group of any size for each `count` of the `lines` lines of N points. A line that
// is too long for local memory gets the kernels of `strided`.
//   radices   the stages: 4, or primes up to 13
//   order     where the stages leave each bin
//   tile      room for `count` lines of N | 1 points, which puts their starts in different banks
typedef float2 point;
#include "butterfly.h"

INLINE void tile_stage(const uint R, local float2 *tile, uint count, uint N, uint done,
                       global const float2 *roots) {
    uint m = N / done / R; // the length of a piece after this stage
    for (uint i = get_local_id(0); i < count * N / R; i += get_local_size(0)) {
        uint line = i / (N / R), b = i % (N / R), p = b % m;
        local float2 *piece = tile + line * (N | 1) + (b - p) * R;
        float2 x[13];
        EACH(j, R)
            x[j] = piece[p + m * j];
        small_butterfly(x, R);
        EACH(k, R)
            piece[p + m * k] = times(x[k], roots[p * k * done]);
    }
}

// The i-th point to move, as (line, n). Adjacent items go along a row, but across columns.
INLINE uint2 line_and_point(uint i, uint count, uint N, uint stride) {
    return stride == 1 ? (uint2)(i / N, i % N) : (uint2)(i % count, i / count);
}

INLINE uint index_of(uint line, uint n, uint N, uint stride) {
    return (line / stride * N + n) * stride + line % stride;
}

kernel void fused(global const float2 *in, global float2 *out, uint lines, uint N, uint stride,
                  uint count, global const uint *radices, global const float2 *roots,
                  global const uint *order, local float2 *tile, float sign, float scale) {
    uint first = get_group_id(0) * count;
    count = min(count, lines - first);
    for (uint i = get_local_id(0); i < count * N; i += get_local_size(0)) {
        uint2 at = line_and_point(i, count, N, stride);
        tile[at.x * (N | 1) + at.y] = conjugate(in[index_of(first + at.x, at.y, N, stride)], sign);
    }

    for (uint done = 1; done < N; done *= *radices++) {
        barrier(CLK_LOCAL_MEM_FENCE); // at the loop's end, it would crash PoCL 5's compiler
        // clang-format off
        switch (*radices) { // R must be a constant in each stage, for x to stay in registers
        case 2: tile_stage(2, tile, count, N, done, roots); break;
        case 3: tile_stage(3, tile, count, N, done, roots); break;
        case 4: tile_stage(4, tile, count, N, done, roots); break;
        case 5: tile_stage(5, tile, count, N, done, roots); break;
        case 7: tile_stage(7, tile, count, N, done, roots); break;
        case 11: tile_stage(11, tile, count, N, done, roots); break;
        default: tile_stage(13, tile, count, N, done, roots);
        }
        // clang-format on
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); // `out` may be `in`

    for (uint i = get_local_id(0); i < count * N; i += get_local_size(0)) {
        uint2 at = line_and_point(i, count, N, stride);
        out[index_of(first + at.x, at.y, N, stride)] =
            conjugate(tile[at.x * (N | 1) + order[at.y]], sign) * scale;
    }
}
