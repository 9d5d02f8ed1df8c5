// Idea: radix selection. Find the answer's key digit by digit, from the top, without moving a
// value. A pass cuts the range of keys into BINS equal bins and counts the values in each. The bin
// that holds the rank is the next pass's range, so three passes settle 32 bits, whatever the list
// holds.
// Launch: count_digits has a few work-groups for each compute unit, and choose_digit has one.
// counts[BINS] starts at 0. keys.h lists the macros.
#include "keys.h"
#include "scan.h"

#define BINS (1 << DIGIT_BITS)
#define BATCH (GROUP == 1 ? 1 : 8) // a GPU's item asks for several values before it waits for one

// A bin is 2^shift keys wide.
uint bin_shift(Search search) {
    return sub_sat(64 - (uint)clz(search.high - search.low), (uint)DIGIT_BITS);
}

// The work-group counts the values from `first` to `end` in its bins.
void fill_bins(global const word *values, uint first, uint end, Search search, local uint *bins) {
    for (uint bin = get_local_id(0); bin < BINS; bin += GROUP)
        bins[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    word low = search.low, width = search.high - search.low;
    uint shift = bin_shift(search);
    for (uint i = first + get_local_id(0); i < end; i += BATCH * GROUP) {
        word batch[BATCH];
        for (uint b = 0; b < BATCH; b++)
            batch[b] = values[i + min(b * GROUP, end - 1 - i)];
        for (uint b = 0; b < BATCH; b++) {
            word offset = KEY_OF(batch[b]) - low; // a key below the range wraps round to far above
            if (offset > width || i + b * GROUP >= end)
                continue;
            if (GROUP == 1) // on a CPU the item is alone, and an atomic would only cost time
                bins[offset >> shift]++;
            else
                atomic_inc(&bins[offset >> shift]);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

// The work-group narrows the search to the bin that holds its rank. Each item has a run of bins,
// and a scan tells it how many values lie in those before.
void choose_bin(local const uint *bins, local uint *sums, Search search, global Search *next) {
    uint first = get_local_id(0) * (BINS / GROUP), own = 0;
    for (uint i = 0; i < BINS / GROUP; i++)
        own += bins[first + i];
    uint before = sum_before(own, sums);
    barrier(CLK_GLOBAL_MEM_FENCE); // all have read the search, which one of them will change
    if (search.rank < before || search.rank >= before + own)
        return;

    uint bin = first, rank = search.rank - before, shift = bin_shift(search);
    while (rank >= bins[bin])
        rank -= bins[bin++];
    ulong low = search.low + ((ulong)bin << shift);
    next->low = low;
    next->high = low + min(search.high - low, (1ul << shift) - 1);
    next->rank = rank;
}

kernel void count_digits(global const word *values, global uint *counts,
                         global const Search *search) {
    local uint bins[BINS];
    if (is_over(*search))
        return;
    fill_bins(values, run_start(search->length), run_end(search->length), *search, bins);
    for (uint bin = get_local_id(0); bin < BINS; bin += GROUP)
        if (bins[bin] > 0)
            atomic_add(&counts[bin], bins[bin]);
}

kernel void choose_digit(global uint *counts, global Search *search) {
    local uint bins[BINS], sums[GROUP];
    for (uint bin = get_local_id(0); bin < BINS; bin += GROUP) {
        bins[bin] = counts[bin];
        counts[bin] = 0; // for the next pass
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    choose_bin(bins, sums, *search, search);
}
