// Idea: register tiling, in a kernel that is specialised for its length. In `fused`, every stage
// reads and writes local memory and divides by numbers that are known only at run time. Here the
// host builds the kernel anew for each length, so all loops unroll and all indices are constants. A
// line's points then stay in the registers of ITEMS work-items, and local memory only serves to
// trade them between stages. stages.h has the kernel, and this file that exchange.
//
// Launch: work-groups of LINES * ITEMS, each for LINES neighbouring lines; see lines.h.
//   RADIX1 to RADIX4    the stages, with 1 for those that are not needed
//   POINTS              the most that a work-item holds
//   PITCH               the cells of local memory for a line
//   ROWS_IN, ROWS_OUT   whether span is 1; whether stride is 1
//   LAST                whether they are equal, so that no twiddles are due
typedef float2 point;
typedef float2 cell;
#define reorder(floats) (floats)
#include "stages.h"

// The indices are those of `mixed`: its writes, and then the next launch's reads.
INLINE void exchange(point *x, local cell *tile, const uint done, const uint R, const uint NEXT,
                     Place from, Place to) {
    if (done > 1)
        barrier(CLK_LOCAL_MEM_FENCE); // all have read the last exchange
    EACH_BUTTERFLY(r, b, R, from)
        EACH(k, R)
            tile[slot(from, b % done + done * (R * (b / done) + k))] = x[r * R + k];
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    EACH_BUTTERFLY(r, b, NEXT, to)
        EACH(j, NEXT)
            x[r * NEXT + j] = tile[slot(to, b + LENGTH / NEXT * j)];
}
