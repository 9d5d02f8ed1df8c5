// Idea: sampling, which guesses and then checks (after Floyd and Rivest). A small sample shows
// roughly where the answer lies. One pass counts the values below that place and keeps the few near
// it, and the counts prove whether the answer is among those. So the list is read once, not three
// times.
//
//   take_sample   copies a few values from all over the list
//   find_bounds   picks two of those, `low` and `high`, that almost surely enclose the answer
//   sift          reads the list once: counts by the bounds, and keeps what is strictly between
//   judge         sees from the counts where the answer is
//   radix         finds it among the kept values, or after a miss in the whole list
//
//   keys     ... < low |  = low  |  between  |  = high  | > high ...
//   tally      BELOW   | AT_LOW  |   KEPT    | AT_HIGH  |
//   answer     a miss  |   low   | was kept  |   high   |  a miss
//
// Values equal to a bound are only counted, so that many equal values cannot flood the kept ones.
// A list of up to 32,768 values is its own sample: find_bounds alone searches it.
//
// Launch: `sift` has a few work-groups for each compute unit. sample.h has the other kernels.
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
