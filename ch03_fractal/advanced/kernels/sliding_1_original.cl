// Idea: a summed-area table, which is a prefix sum in two dimensions. Entry (x, y) counts the
// foreground up to and including that pixel, so four entries give the foreground of any window.
// The slides do not have this method; this is the plainest kernel whose work for a window does not
// grow with its area.
// Launch: `sum_rows` has a work-item a row, and `sum_columns` one a column. Then `count_windows`
// runs once a size, with one for each position. bytes.h lists the macros.
#include "bytes.h"
#include "wide_sum.h"

kernel void sum_rows(global const uchar *mask, uint width, uint height, global uint *table) {
    size_t y = get_global_id(0);
    for (uint x = 0, sum = 0; x < width && y < height; x++)
        table[y * width + x] = sum += mask[y * width + x];
}

kernel void sum_columns(global uint *table, uint width, uint height) {
    size_t x = get_global_id(0);
    for (size_t y = 1; y < height && x < width; y++)
        table[y * width + x] += table[(y - 1) * width + x];
}

INLINE uint area(global const uint *table, uint width, uint height, long x, long y) {
    return x < 0 || y < 0 ? 0 : table[min(y, height - 1L) * width + min(x, width - 1L)];
}

// A position is named by the window's last pixel, which may lie past the image. A `window` is
// `side` cut down to the image's size, and the position that covers a whole side of the image then
// counts for all those that are left out.
kernel void count_windows(global const uint *table, uint width, uint height, uint2 window,
                          uint side, global uint *counts, uint slot) {
    local ulong sums[GROUP];
    long x = get_global_id(0), y = get_global_id(1), left = x - window.x, top = y - window.y;
    uint inside = area(table, width, height, x, y) - area(table, width, height, left, y) -
                  area(table, width, height, x, top) + area(table, width, height, left, top);
    ulong across = x == width - 1 ? 1 + side - window.x : 1;
    ulong down = y == height - 1 ? 1 + side - window.y : 1;
    add_wide_sum(inside > 0 ? across * down : 0, sums, counts + 2 * slot);
}
