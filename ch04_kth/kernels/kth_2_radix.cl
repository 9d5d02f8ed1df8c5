// Idea: find the answer's key digit by digit, from the top, without comparing or moving a value.
// A pass makes a histogram of the next digit over the keys that match the digits found so far. The
// bin in which the rank falls is the answer's digit. `open` is the number of low bits not yet
// known. keys.h lists the macros.
#include "keys.h"

#define BINS (1 << DIGIT_BITS)

// A few work-groups for each compute unit. Each counts one run of the list in local memory.
kernel void count_digits(global const word *values, uint count, uint open, global uint *counts,
                         global const Search *search) {
    local uint bins[BINS];
    uint item = get_local_id(0);
    for (uint bin = item; bin < BINS; bin += GROUP)
        bins[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    // `open` is the low bits, so a key that matches lies less than 2^open above search->key.
    word low = search->key, reach = ~(word)0 >> (KEY_BITS - open);
    uint shift = sub_sat(open, (uint)DIGIT_BITS);
    ulong run = get_group_id(0), runs = get_num_groups(0);
    for (uint i = run * count / runs + item, end = (run + 1) * count / runs; i < end; i += GROUP) {
        word above = key_of(values[i]) - low;
        if (above > reach)
            continue;
        if (GROUP == 1) // on a CPU the item is alone, and an atomic would only cost time
            bins[above >> shift]++;
        else
            atomic_inc(&bins[above >> shift]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint bin = item; bin < BINS; bin += GROUP)
        if (bins[bin] > 0)
            atomic_add(&counts[bin], bins[bin]);
}

// One work-item in all.
kernel void choose_digit(uint open, global const uint *counts, global Search *search) {
    uint rank = search->rank, digit = 0;
    for (; digit < BINS - 1 && rank >= counts[digit]; digit++)
        rank -= counts[digit];
    search->key |= (ulong)digit << sub_sat(open, (uint)DIGIT_BITS);
    search->rank = rank;
    search->count = counts[digit];
}
