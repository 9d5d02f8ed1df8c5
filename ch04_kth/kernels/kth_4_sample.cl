// Idea: guess, then check (after Floyd and Rivest). A small sample shows roughly where the answer
// lies. One pass counts the values below that place and keeps the few near it, and the counts prove
// whether the answer is among those. So the list is read once, not three times.
// Launch: a few work-groups for each compute unit. sample.h has the whole plan and the arguments.
#include "sample.h"

kernel void sift(global const word *values, uint length, global const Search *bounds,
                 global word *kept, uint room, global uint *tally) {
    word low = bounds[0].low, high = bounds[1].low;
    uint own[TALLIES] = {0};
    for (uint i = run_start(length) + get_local_id(0), end = run_end(length); i < end; i += GROUP) {
        if (count_or_keep(values[i], low, high, own)) {
            uint at = atomic_inc(&tally[KEPT]);
            if (at < room)
                kept[at] = values[i];
        }
    }
    for (uint t = 0; t < TALLIES; t++)
        if (own[t] > 0)
            atomic_add(&tally[t], own[t]);
}
