// The slides only name the "Cluster Growing method". These are the plainest kernels for it.
// Launch: one work-item a seed, in both. bytes.h lists the macros.
#include "bytes.h"

// A seed comes as (its rank among the foreground of its row, the row) and leaves as (x, y).
kernel void locate(global const uchar *mask, uint width, global uint2 *seeds, uint seed_count) {
    size_t i = get_global_id(0);
    if (i >= seed_count)
        return;
    uint2 seed = seeds[i];
    uint x = 0;
    for (uint passed = 0; (passed += mask[seed.y * width + x]) <= seed.x;)
        x++;
    seeds[i] = (uint2)(x, seed.y);
}

// A breadth-first search, inside the window that the largest size can reach. Each seed has `room`
// uints of scratch: half for a queue of the window's pixels, half to mark those seen.
kernel void grow(global const uchar *mask, uint width, uint height, global const uint2 *seeds,
                 uint seed_count, global const uint *sizes, uint size_count, global uint *scratch,
                 ulong room, global uint *reached) {
    size_t i = get_global_id(0);
    if (i >= seed_count)
        return;
    uint2 seed = seeds[i];
    uint radius = sizes[size_count - 1] / 2;
    uint left = sub_sat(seed.x, radius), columns = min(seed.x + radius + 1, width) - left;
    uint top = sub_sat(seed.y, radius), rows = min(seed.y + radius + 1, height) - top;
    global uint *queue = scratch + i * room, *seen = queue + room / 2;
    for (uint cell = 0; cell < columns * rows; cell++)
        seen[cell] = 0;

    uint head = 0, tail = 1, steps = 0;
    queue[0] = (seed.y - top) * columns + seed.x - left;
    seen[queue[0]] = 1;
    for (uint s = 0; s < size_count; s++) {
        for (; steps < sizes[s] / 2 && head < tail; steps++) {
            for (uint end = tail; head < end; head++) {
                uint from_x = queue[head] % columns, from_y = queue[head] / columns;
                for (uint k = 0; k < 9; k++) {
                    uint x = from_x + k % 3 - 1, y = from_y + k / 3 - 1; // -1 wraps round
                    if (x < columns && y < rows && mask[(top + y) * width + left + x] &&
                        !seen[y * columns + x]) {
                        seen[y * columns + x] = 1;
                        queue[tail++] = y * columns + x;
                    }
                }
            }
        }
        reached[i * size_count + s] = tail;
    }
}
