// Idea: the reduction tree. A work-group adds up its work-items' numbers in local memory, in a tree
// of log2(GROUP) rounds: half of the items take over the other half's sums, round after round. The
// shared counter then gets one addition a group instead of one a box.
//
//   a        b    c  d
//   a+c      b+d
//   a+c+b+d
//
// Launch: once a size, one work-item a box. bytes.h lists the macros.
#include "bytes.h"

// Adds every work-item's `value` to *total. All the items of the work-group must call this.
void add_group_sum(uint value, local uint sums[GROUP], global uint *total) {
    uint item = get_local_id(0);
    sums[item] = value;
    for (uint active = GROUP / 2; active > 0; active /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < active)
            sums[item] += sums[item + active];
    }
    if (item == 0 && sums[0] > 0)
        atomic_add(total, sums[0]);
}

kernel void count_boxes(global const uchar *mask, uint width, uint height, uint side,
                        global uint *counts, uint slot) {
    local uint sums[GROUP];
    bool hit = box_is_hit(mask, width, height, side, get_global_id(0), get_global_id(1));
    add_group_sum(hit, sums, &counts[slot]);
}
