// replaces: kth staged
// goal: sift sectors_per_request <= 6
//
// Task, 5 minutes: this is right already, but each work-item reads SHARE adjacent values, so a
// warp's load is spread over many sectors. See that in the sectors/request of `sift`, with
// `make simulate KERNEL=exercises/0b_tile.cl`, and change the line that finds i.
//
// A work-group of GROUP work-items is given a tile of GROUP * SHARE values, from `first` on. It
// does not matter which of them takes which value.
#include "sample.h"

#define SHARE (ITEM_BYTES / sizeof(word))

kernel void sift(global const word *values, uint length, global const Search *bounds,
                 global word *kept, uint room, global uint *tally) {
    word low = bounds[0].low, high = bounds[1].low;
    uint own[TALLIES] = {0};
    size_t first = get_group_id(0) * GROUP * SHARE, item = get_local_id(0);
    for (size_t turn = 0; turn < SHARE; turn++) {
        size_t i = first + item * SHARE + turn;
        if (i < length && count_or_keep(values[i], low, high, own)) {
            uint at = atomic_inc(&tally[KEPT]);
            if (at < room)
                kept[at] = values[i];
        }
    }
    for (uint t = 0; t < TALLIES; t++)
        atomic_add(&tally[t], own[t]);
}
