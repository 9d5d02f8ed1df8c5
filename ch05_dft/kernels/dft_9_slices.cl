// Idea: a register tile that is larger than local memory. A GPU moves at least 32 bytes at a time,
// so a work-group needs four columns, and four columns of 4,096 points are 128 KiB. `local` must
// make two passes of them. But they do fit in the registers, and can go through local memory a
// slice at a time: the real parts of half the columns, then of the others, then the imaginary parts
// likewise.
//
// Launch: as `local`, with two more macros. If PAIRS is 1, a work-item holds two neighbouring
// columns, which share its loads and twiddles; LINES and the arguments then count pairs.
// CELL is float or float2: what a slice takes of each point.
//
// reorder() turns the order of a point's floats in memory into that of butterfly.h, and back.
#if PAIRS
typedef float4 point;
#define reorder(floats) (floats).xzyw
#else
typedef float2 point;
#define reorder(floats) (floats)
#endif
typedef CELL cell;
#include "stages.h"

#define SLICES (sizeof(point) / sizeof(cell))

INLINE void exchange(point *x, local cell *tile, const uint done, const uint R, const uint NEXT,
                     Place from, Place to) {
    EACH(slice, SLICES) {
        cell *mine = (cell *)x + slice; // this slice of x[i] is mine[i * SLICES]
        if (done > 1 || slice > 0)
            barrier(CLK_LOCAL_MEM_FENCE); // all have read the last slice
        EACH_BUTTERFLY(r, b, R, from)
            EACH(k, R)
                tile[slot(from, b % done + done * (R * (b / done) + k))] =
                    mine[(r * R + k) * SLICES];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        EACH_BUTTERFLY(r, b, NEXT, to)
            EACH(j, NEXT)
                mine[(r * NEXT + j) * SLICES] = tile[slot(to, b + LENGTH / NEXT * j)];
    }
}

// This is the kernel of `local`, but for `cell` and reorder().
__attribute__((reqd_work_group_size(LINES * ITEMS, 1, 1))) kernel void
pass(global const point *in, global point *out, uint lines, uint span, uint stride, float sign,
     float scale) {
    local cell tile[LINES * PITCH];
    point x[POINTS] = {0};
    span = ROWS_IN ? 1 : span; // as they were, but now the compiler knows
    stride = LAST ? span : ROWS_OUT ? 1 : stride;
    // Rows go from the last to the first, so the next pass starts on what the cache still holds.
    uint group = ROWS_IN ? get_num_groups(0) - 1 - get_group_id(0) : get_group_id(0);
    Place reader = place(ROWS_IN), writer = place(ROWS_OUT);

    uint line = group * LINES + reader.line;
    if (line < lines) {
        in += line_start(line, LENGTH, span);
        EACH_BUTTERFLY(r, b, RADIX1, reader)
            EACH(j, RADIX1)
                x[r * RADIX1 + j] =
                    mirror_point(reorder(in[span * (b + LENGTH / RADIX1 * j)]), sign, 1);
    }

    stage(x, tile, 1, RADIX1, RADIX2, reader, writer);
    stage(x, tile, RADIX1, RADIX2, RADIX3, writer, writer);
    stage(x, tile, RADIX1 * RADIX2, RADIX3, RADIX4, writer, writer);

    const uint R = RADIX4 > 1 ? RADIX4 : RADIX3 > 1 ? RADIX3 : RADIX2 > 1 ? RADIX2 : RADIX1;
    line = group * LINES + writer.line;
    if (line < lines) {
        out += line_start(line, LENGTH, stride);
        EACH_BUTTERFLY(r, b, R, writer) {
            butterfly(x + r * R, R);
            EACH(j, R) {
                uint k = b + LENGTH / R * j;
                point bin = x[r * R + j];
                if (!LAST)
                    bin = turn(bin, line_twiddle(line, k, LENGTH, span, stride));
                out[stride * k] = reorder(mirror_point(bin, sign, scale));
            }
        }
    }
}
