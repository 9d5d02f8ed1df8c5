// Idea: aggregated atomics. In `sample`, every kept value contends for the one global counter. Here
// a work-group gathers them in local memory, takes room for all with one atomic, and writes them
// side by side. The stage can hold the group's whole tile, as a sorted list needs. With the
// contention gone, the limit is latency, so an item first asks for all of its share, 16 bytes at a
// time.
// Launch: a work-group for each tile of GROUP * ITEM_BYTES. sample.h has the arguments.
#include "sample.h"

#define TILE (GROUP * ITEM_BYTES / sizeof(word))
#define LOADS (ITEM_BYTES / 16)
#define PER_LOAD (16 / sizeof(word))

word value_in(uint4 block, uint i) {
    if (KEY_BITS == 64)
        return as_ulong(i == 0 ? block.lo : block.hi);
    return i == 0 ? block.x : i == 1 ? block.y : i == 2 ? block.z : block.w;
}

kernel void sift(global const word *restrict values, uint length, global const Search *bounds,
                 global word *restrict kept, uint room, global uint *tally) {
    local word stage[TILE];
    local uint ours[TALLIES], before[TALLIES];
    uint item = get_local_id(0), first = get_group_id(0) * TILE, own[TALLIES] = {0};
    for (uint t = item; t < TALLIES; t += GROUP)
        ours[t] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    word low = bounds[0].low, high = bounds[1].low;
    if (length - first >= TILE) {
        uint4 blocks[LOADS];
#pragma unroll
        for (uint load = 0; load < LOADS; load++)
            blocks[load] = ((global const uint4 *)(values + first))[load * GROUP + item];
#pragma unroll
        for (uint i = 0; i < LOADS * PER_LOAD; i++) {
            word value = value_in(blocks[i / PER_LOAD], i % PER_LOAD);
            if (count_or_keep(value, low, high, own))
                stage[atomic_inc(&ours[KEPT])] = value;
        }
    } else { // the list ends within this tile
        for (uint i = first + item; i < length; i += GROUP)
            if (count_or_keep(values[i], low, high, own))
                stage[atomic_inc(&ours[KEPT])] = values[i];
    }
#pragma unroll
    for (uint t = 0; t < TALLIES; t++)
        if (own[t] > 0)
            atomic_add(&ours[t], own[t]);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint t = item; t < TALLIES; t += GROUP)
        before[t] = atomic_add(&tally[t], ours[t]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = item; i < ours[KEPT] && before[KEPT] + i < room; i += GROUP)
        kept[before[KEPT] + i] = stage[i];
}
