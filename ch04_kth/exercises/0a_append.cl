// replaces: kth sample
//
// Task, 5 minutes: append each kept value to `kept`, as many work-items do at the same time.
// atomic_inc(&tally[KEPT]) counts a value and returns the count before it, which is a place that
// no other work-item gets. Count every value, but write only those whose place is below `room`.
//
// One work-item is given every GROUP-th value of its work-group's run. The program falls back on
// `radix` if values are missing, so the checker also compares the counts that --trace shows.
#include "sample.h"

kernel void sift(global const word *values, uint length, global const Search *bounds,
                 global word *kept, uint room, global uint *tally) {
    word low = bounds[0].low, high = bounds[1].low;
    uint own[TALLIES] = {0}, end = run_end(length);
    for (uint i = run_start(length) + get_local_id(0); i < end; i += GROUP) {
        if (count_or_keep(values[i], low, high, own)) {
            // TODO
        }
    }
    for (uint t = 0; t < TALLIES; t++)
        atomic_add(&tally[t], own[t]);
}
