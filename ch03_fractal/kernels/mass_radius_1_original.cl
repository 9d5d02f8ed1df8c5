// The slides only name the "Mass-Radius method". These are the plainest kernels for it.
// Launch: `nearest` has a work-item a row, and `count_mass` one a pixel. bytes.h lists the macros.
#include "bytes.h"

// A row's foreground pixel nearest to x = sum_x / count. The first wins a tie.
kernel void nearest(global const uchar *mask, uint width, uint height, ulong sum_x, ulong count,
                    global uint *nearest_x) {
    size_t y = get_global_id(0);
    if (y >= height)
        return;
    uint best = UINT_MAX;
    for (uint x = 0; x < width; x++)
        if (mask[y * width + x] &&
            (best == UINT_MAX || abs_diff(count * x, sum_x) < abs_diff(count * best, sum_x)))
            best = x;
    nearest_x[y] = best;
}

// Adds a pixel to the mass of each disc that holds it. A size is a diameter.
kernel void count_mass(global const uchar *mask, uint width, uint2 centre, global const uint *sizes,
                       uint size_count, global uint *masses) {
    long x = get_global_id(0), y = get_global_id(1), dx = x - centre.x, dy = y - centre.y;
    if (x >= width || !mask[y * width + x])
        return;
    for (uint i = 0; i < size_count; i++)
        if (dx * dx + dy * dy <= (long)sizes[i] * sizes[i] / 4)
            atomic_inc(&masses[i]);
}
