// replaces: kth radix
//
// Task, 30 minutes: find the bug. The first pass is always right, as --trace shows. What does the
// second pass find that the first did not?
//
// The host clears counts[BINS] once, and then launches the two kernels in turn, pass after pass.
// One work-item of count_digits is given every GROUP-th value of its work-group's run.
// choose_digit has one work-group, of which this version uses one item. ../kernels/include/keys.h
// explains `search`.
#include "keys.h"

#define BINS (1 << DIGIT_BITS)

// The range of keys is cut into at most BINS bins, each 2^shift keys wide.
uint shift_of(Search search) {
    uint shift = 0;
    while ((search.high - search.low) >> shift >= BINS)
        shift++;
    return shift;
}

kernel void count_digits(global const word *values, global uint *counts,
                         global const Search *search) {
    Search now = *search;
    uint shift = shift_of(now), end = is_over(now) ? 0 : run_end(now.length);
    for (uint i = run_start(now.length) + get_local_id(0); i < end; i += GROUP) {
        word key = KEY_OF(values[i]);
        if (key >= now.low && key <= now.high)
            atomic_inc(&counts[(key - now.low) >> shift]);
    }
}

kernel void choose_digit(global uint *counts, global Search *search) {
    if (get_local_id(0) > 0 || is_over(*search))
        return;
    uint shift = shift_of(*search), bin = 0;
    while (bin < BINS - 1 && search->rank >= counts[bin])
        search->rank -= counts[bin++];
    search->low += (ulong)bin << shift;
    search->high = search->low + min(search->high - search->low, (1ul << shift) - 1);
}
