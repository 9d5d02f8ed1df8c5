// Idea: a pyramid, which reuses results. The boxes of one size form a smaller mask, and a box of
// side 8 is hit if any of its four boxes of side 4 is. The host picks the largest size so far that
// divides the next, so all the sizes after the first cost a third of it together.
// Launch: once a size, one work-item a box; `side` is in cells of `mask`.
// bytes.h lists the macros.
#include "bytes.h"
#include "sum.h"

kernel void count_boxes(global const uchar *mask, uint width, uint height, uint side,
                        global uint *counts, uint slot, global uchar *boxes) {
    local uint sums[GROUP];
    size_t column = get_global_id(0), row = get_global_id(1), columns = divide_up(width, side);
    bool hit = box_is_hit(mask, width, height, side, column, row);
    if (column < columns)
        boxes[row * columns + column] = hit;
    add_group_sum(hit, sums, &counts[slot]);
}
