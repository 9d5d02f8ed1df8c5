// Idea: one trip through memory for each axis. A work-group keeps whole lines in its registers, and
// between stages its work-items trade points through local memory. It takes several neighbouring
// columns together, so it can read them where they lie, and the transposes are gone.
// Launch: see pass.h, which has the kernel. The host builds it anew for each length.
typedef float2 point;
typedef float2 cell;
#define reorder(floats) (floats)
#include "pass.h"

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
