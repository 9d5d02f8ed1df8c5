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
// Launch: `sift` has a few work-groups for each compute unit. keys.h lists the macros.
#include "kth_3_radix.cl"

enum { BELOW, AT_LOW, KEPT, AT_HIGH, TALLIES };

// Mixes the bits of n, so that no pattern in the list falls in step with the sample.
uint scramble(uint n) {
    n = (n ^ n >> 16) * 0x9E3779B1u;
    n = (n ^ n >> 15) * 0x9E3779B1u;
    return n ^ n >> 16;
}

// Cuts the list into `size` parts, and takes a value from somewhere in each.
// Launch: a work-group for each 256 of those.
kernel void take_sample(global const word *values, uint length, global word *sample, uint size,
                        global uint *tally) {
    for (uint i = run_start(size) + get_local_id(0), end = run_end(size); i < end; i += GROUP)
        sample[i] = values[((ulong)i * length + mul_hi(scramble(i + 1), length)) / size];
    if (get_global_id(0) == 0)
        vstore4((uint4)0, 0, tally);
}

// A work-group a bound. The sample is so short that launches would take longer than the work, so
// one work-group makes all the radix passes. A rank outside it stands for the first or last key.
kernel void find_bounds(global const word *sample, uint size, int2 ranks, global Search *bounds) {
    local uint bins[BINS], sums[GROUP];
    global Search *bound = &bounds[get_group_id(0)];
    int rank = get_group_id(0) == 0 ? ranks.x : ranks.y;
    if (get_local_id(0) == 0)
        *bound = (Search){rank < (int)size ? 0 : LAST_KEY, rank < 0 ? 0 : LAST_KEY, 0, size, rank};
    for (uint settled = 0; settled < KEY_BITS; settled += DIGIT_BITS) {
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        Search search = *bound;
        fill_bins(sample, 0, is_over(search) ? 0 : size, search, bins);
        choose_bin(bins, sums, search, bound);
    }
}

// Counts a value in an item's own tally, unless it is to be kept. Returns whether it is.
bool count_or_keep(word value, word low, word high, uint own[TALLIES]) {
    word key = KEY_OF(value);
    own[BELOW] += key < low;
    own[AT_LOW] += key == low;
    own[AT_HIGH] += key == high;
    return key - low < high - low && key != low; // a CPU would mispredict key > low
}

// Adds to the tally, and writes the values between the bounds to kept[], in any order. It counts
// them all, but writes no more than `room`.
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

// One work-item in all. After a miss it leaves a search with nothing to look in.
kernel void judge(global const Search *bounds, global const uint *tally, uint rank, uint room,
                  global Search *search) {
    ulong low = bounds[0].low, high = bounds[1].low;
    uint to_low = tally[BELOW] + tally[AT_LOW], to_high = to_low + tally[KEPT];
    if (rank >= tally[BELOW] && rank < to_low)
        *search = (Search){low, low};
    else if (rank >= to_low && rank < to_high && tally[KEPT] <= room)
        *search = (Search){low + 1, high - 1, 0, tally[KEPT], rank - to_low};
    else if (rank >= to_high && rank - to_high < tally[AT_HIGH] && low < high)
        *search = (Search){high, high};
    else
        *search = (Search){0, LAST_KEY};
}
