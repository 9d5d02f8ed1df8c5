// Idea: one search serves two neighbouring ranks, such as those of a median. The second answer is
// the first again, or the least key above it, and the few kept values almost always tell which.
// Launch: as `vectors` on a CPU and `staged` on a GPU, and then `next_key`, with a work-group for
// each run of the kept values. keys.h lists the macros.
#if GROUP == 1
#include "kth_6_vectors.cl"
#else
#include "kth_5_staged.cl"
#endif

// next[0] gets the search, and next[1 + g] what group g knows: in `low` the least key above the
// answer, if its `length` is not 0, and in `rank` how many values are at most the answer.
kernel void next_key(global const word *kept, uint room, global const Search *bounds,
                     global const uint *tally, global const Search *search, global Search *next) {
    local word leasts[GROUP];
    local uint at_most, above;
    uint item = get_local_id(0), length = tally[KEPT] <= room ? tally[KEPT] : 0, own = 0, more = 0;
    word answer = search->low, least = bounds[1].low;
    if (item == 0)
        at_most = above = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = run_start(length) + item, end = run_end(length); i < end; i += GROUP) {
        word key = KEY_OF(kept[i]);
        own += key <= answer, more += key > answer;
        least = key > answer ? min(least, key) : least;
    }
    if (get_global_id(0) == 0) {
        next[0] = *search;
        bool has_high = bounds[0].low < bounds[1].low && tally[KEPT] <= room;
        own += tally[BELOW] + tally[AT_LOW] +
               (has_high && answer == bounds[1].low ? tally[AT_HIGH] : 0);
        more += has_high && answer < bounds[1].low ? tally[AT_HIGH] : 0;
    }
    leasts[item] = least;
    atomic_add(&at_most, own), atomic_add(&above, more);
    for (uint span = GROUP / 2; span > 0; span /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < span) // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): another item set it
            leasts[item] = min(leasts[item], leasts[item + span]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item == 0)
        next[1 + get_group_id(0)] = (Search){leasts[0], 0, 0, above, at_most};
}
