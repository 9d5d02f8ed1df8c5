// replaces: box pyramid
// goal: count_boxes active_lanes >= 0.78
//
// Task, 5 minutes: this tree is right already, but it adds neighbours, so the work-items that
// still work are spread over all the warps. See the idle lanes with
// `make simulate KERNEL=exercises/0a_divergence.cl`. Then let the first half of the work-items add
// the second half's sums, then the first quarter, and so on.
//
// One work-item is given one box. Its work-group has GROUP items, a power of 2.
#include "bytes.h"

kernel void count_boxes(global const uchar *mask, uint width, uint height, uint side,
                        global uint *counts, uint slot, global uchar *boxes) {
    local uint sums[GROUP];
    size_t column = get_global_id(0), row = get_global_id(1), columns = divide_up(width, side);
    uint item = get_local_id(0), hit = box_is_hit(mask, width, height, side, column, row);
    if (column < columns)
        boxes[row * columns + column] = hit;

    sums[item] = hit;
    for (uint span = 1; span < GROUP; span *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item % (2 * span) == 0)
            sums[item] += sums[item + span];
    }
    if (item == 0)
        atomic_add(&counts[slot], sums[0]);
}
