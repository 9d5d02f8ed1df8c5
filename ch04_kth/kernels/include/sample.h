// The kernels before and after `sift`, which all the sampling steps share. kth_4_sample.cl has the
// plan, and each step writes its own `sift`:
//
// sift(values, length, bounds, kept, room, tally)
//   adds to the tally, which starts at 0, and writes the values between to kept[], in any order.
//   It counts them all, but writes no more than `room`. The bounds are bounds[0].low and [1].low.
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
