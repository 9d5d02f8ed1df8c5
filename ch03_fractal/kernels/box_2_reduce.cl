// Idea: a reduction. A work-group adds up its own boxes in local memory (sum.h), so the shared
// counter gets one addition a group instead of one a box.
// Launch: once a size, one work-item a box. figure.h lists the macros.
#include "bytes.h"
#include "sum.h"

kernel void count_boxes(global const uchar *mask, uint width, uint height, uint side,
                        global uint *counts, uint slot) {
    local uint sums[GROUP];
    bool hit = box_is_hit(mask, width, height, side, get_global_id(0), get_global_id(1));
    add_group_sum(hit, sums, &counts[slot]);
}
