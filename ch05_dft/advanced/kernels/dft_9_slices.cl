// Idea: a register tile that is larger than local memory. A GPU moves at least 32 bytes at a time,
// so a work-group needs four columns, and four columns of 4,096 points are 128 KiB. `local` must
// make two passes of them. But they do fit in the registers, and can go through local memory a
// slice at a time: the real parts of half the columns, then of the others, then the imaginary parts
// likewise.
//
// Launch: as `local`, with two more macros. If PAIRS is 1, a work-item holds two neighbouring
// columns, which share its loads and twiddles; LINES and the arguments then count pairs.
// CELL is float or float2: what a slice takes of each point.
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
