// replaces: kth staged
//
// Task, 90 minutes: write `sift`, the one pass over the list, and come near the solution's time.
//   1. Make it right with atomic_inc(&tally[KEPT]) for each value that is kept. Note the time.
//   2. Gather those in local memory, and take room for all of the work-group's with one atomic.
//   3. Add up the other counts in local memory too. On a GPU, load 16 bytes at a time.
//
// One work-item is given every GROUP-th value of its work-group's tile, which is TILE values from
// get_group_id(0) * TILE on; the list may end within it. ../kernels/include/sample.h says what
// `sift` must do, and has count_or_keep(). The program gives the right answer even now, since it
// falls back on `radix`, so the checker also compares the counts that --trace shows.
#include "sample.h"

#define TILE (GROUP * ITEM_BYTES / sizeof(word))

kernel void sift(global const word *values, uint length, global const Search *bounds,
                 global word *kept, uint room, global uint *tally) {
    // TODO
}
