// Idea: many ranks share their passes (multiple selection). One pass counts the values in each of
// BUCKETS ranges of keys, which tells the host the bucket of every rank. A second pass gathers
// those buckets, and a work-group for each rank searches one of them, as `radix` does.
//
// Equal ranges would leave most values in a few buckets. So the host cuts the keys into CELLS equal
// cells, and gives each cell as many buckets as its share of a sample calls for: an equi-depth
// histogram. A bucket may still be large because one value fills it. So each has a pivot from the
// sample, whose copies are not gathered. A rank whose bucket overflows even so gets a search of its
// own, by the kernels of `vectors` on a CPU and of `staged` on a GPU.
// Launch: a few work-groups for each compute unit, and one for each rank in `finish`. keys.h lists
// the macros.
#if GROUP == 1
#include "kth_6_vectors.cl"
#else
#include "kth_5_staged.cl"
#endif

// These are also in ../buckets.c. The counts and the cells fit in 32 KiB of local memory.
enum { BUCKETS = 7000, CELLS = 1024 };

typedef struct {
    ulong low, high;      // the sample's least and greatest key
    ulong is_logarithmic; // then `low` is its median
} Range;

typedef struct __attribute__((aligned(16))) {
    ulong pivot;
    uint start, room; // its part of `kept`
} Bucket;

typedef struct {
    Search search; // `length` is the bucket's count, and `rank` the rank within it
    uint bucket, unused;
} Wanted;

#define INLINE static inline __attribute__((always_inline))
#define SPAN (GROUP == 1 ? 32 : 8) // the values that an item takes at a time, GROUP apart

// Where a value lies in the range, as a fraction of 32 bits. Its top ten are the cell. On the
// logarithmic scale it comes from the bits of a float, whose exponent is a logarithm.
INLINE uint place_of(word value, Range range) {
    word low = range.low, high = range.high, key = KEY_OF(value);
    if (range.is_logarithmic) {
        uint bits =
            2 * (max(as_uint((float)(max(key, low) - min(key, low))), 126u << 23) - (126u << 23));
        return key < low ? 0x80000000 - bits : 0x80000000 + bits;
    }
    return (min(max(key, low), high) - low) << clz((high - low) | 1) >> (KEY_BITS - 32);
}

// A cell holds its first bucket in the low 16 bits, and how many it has in the high ones.
INLINE uint bucket_of(uint place, uint cell) {
    return (cell & 0xFFFF) + ((place >> 6 & 0xFFFF) * (cell >> 16) >> 16);
}

// The buckets of a span. What lies past the `left` places of the run gets the spare bucket BUCKETS.
// These are separate loops so that a CPU's compiler can vectorize all but the lookup. `volatile`
// keeps that from becoming a gather instruction, which is slower than separate loads on many CPUs.
INLINE void find_buckets(global const word *values, uint left, Range range,
                         volatile local const uint *cells, uint found[SPAN]) {
    if (left <= (SPAN - 1) * GROUP) {
        for (uint b = 0; b < SPAN; b++) {
            uint place = place_of(values[min(b * GROUP, left - 1)], range);
            found[b] = b * GROUP < left ? bucket_of(place, cells[place >> 22]) : BUCKETS;
        }
        return;
    }
    uint places[SPAN];
    if (range.is_logarithmic) {
#pragma unroll
        for (uint b = 0; b < SPAN; b++)
            places[b] = place_of(values[b * GROUP], (Range){range.low, 0, true});
    } else {
#pragma unroll
        for (uint b = 0; b < SPAN; b++)
            places[b] = place_of(values[b * GROUP], (Range){range.low, range.high, false});
    }
#pragma unroll
    for (uint b = 0; b < SPAN; b++)
        found[b] = cells[places[b] >> 22];
#pragma unroll
    for (uint b = 0; b < SPAN; b++)
        found[b] = bucket_of(places[b], found[b]);
}

kernel void count_buckets(global const word *restrict values, uint length, Range range,
                          global const uint *table, global uint *counts) {
    local uint cells[CELLS], bins[BUCKETS + 1];
    for (uint i = get_local_id(0); i < CELLS; i += GROUP)
        cells[i] = table[i];
    for (uint i = get_local_id(0); i <= BUCKETS; i += GROUP)
        bins[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = run_start(length) + get_local_id(0), end = run_end(length); i < end;
         i += SPAN * GROUP) {
        uint found[SPAN];
        find_buckets(values + i, end - i, range, cells, found);
#pragma unroll
        for (uint b = 0; b < SPAN; b++) {
            if (GROUP == 1)
                bins[found[b]]++;
            else
                atomic_inc(&bins[found[b]]);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_local_id(0); i < BUCKETS; i += GROUP)
        if (bins[i] > 0)
            atomic_add(&counts[i], bins[i]);
}

// `filled` starts at 0. It counts all that a bucket should keep, even what finds no room.
kernel void gather(global const word *restrict values, uint length, Range range,
                   global const uint *table, global const Wanted *restrict wanted, uint ranks,
                   global const Bucket *restrict buckets, global uint *filled,
                   global word *restrict kept) {
    local uint cells[CELLS];
    local uchar is_wanted[BUCKETS + 1];
    for (uint i = get_local_id(0); i < CELLS; i += GROUP)
        cells[i] = table[i];
    for (uint i = get_local_id(0); i <= BUCKETS; i += GROUP)
        is_wanted[i] = false;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_local_id(0); i < ranks; i += GROUP)
        if (i == 0 || wanted[i].bucket != wanted[i - 1].bucket) // they are in order
            is_wanted[wanted[i].bucket] = true;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = run_start(length) + get_local_id(0), end = run_end(length); i < end;
         i += SPAN * GROUP) {
        uint found[SPAN], marks = 0;
        find_buckets(values + i, end - i, range, cells, found);
#if GROUP == 1
#pragma unroll
        for (uint b = 0; b < SPAN; b++) // as in `vectors`, this marks without a branch
            marks = 2 * marks + is_wanted[found[SPAN - 1 - b]];
        for (uint b; marks; marks ^= 1u << b) {
            b = 31 - clz(marks);
            Bucket bucket = buckets[found[b]];
            uint at =
                KEY_OF(values[i + b]) != bucket.pivot ? atomic_inc(&filled[found[b]]) : UINT_MAX;
            if (at < bucket.room)
                kept[bucket.start + at] = values[i + b];
        }
#else // a GPU starts all of an item's atomics before it waits for one
        word own[SPAN];
        Bucket parts[SPAN];
#pragma unroll
        for (uint b = 0; b < SPAN; b++) {
            marks |= is_wanted[found[b]] << b;
            if (marks >> b & 1)
                own[b] = values[i + b * GROUP], parts[b] = buckets[found[b]];
        }
#pragma unroll
        for (uint b = 0; b < SPAN; b++)
            found[b] = marks >> b & 1 && KEY_OF(own[b]) != parts[b].pivot
                           ? atomic_inc(&filled[found[b]])
                           : UINT_MAX;
#pragma unroll
        for (uint b = 0; b < SPAN; b++)
            if (marks >> b & 1 && found[b] < parts[b].room)
                kept[parts[b].start + found[b]] = own[b];
#endif
    }
}

// Splits the bucket at its pivot, as the slides' algorithm does, and searches the part that holds
// the rank. If the bucket has overflowed, the search stays as it is.
kernel void finish(global const word *kept, global const Bucket *buckets, global const uint *filled,
                   global Wanted *wanted) {
    local uint bins[BINS], sums[GROUP];
    global Search *found = &wanted[get_group_id(0)].search;
    Bucket bucket = buckets[wanted[get_group_id(0)].bucket];
    uint size = filled[wanted[get_group_id(0)].bucket], own = 0;
    bool fits = size <= bucket.room;
    kept += bucket.start;
    size = fits ? size : 0;
    for (uint i = get_local_id(0); i < size; i += GROUP)
        own += KEY_OF(kept[i]) < bucket.pivot;
    own += sum_before(own, sums);
    if (get_local_id(0) == GROUP - 1 && fits) {
        uint copies = found->length - size;
        if (found->rank >= own + copies)
            found->rank -= copies;
        else if (found->rank >= own)
            found->low = found->high = bucket.pivot;
    }
    for (uint settled = 0; settled < KEY_BITS; settled += DIGIT_BITS) {
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        Search search = *found;
        fill_bins(kept, 0, is_over(search) ? 0 : size, search, bins);
        choose_bin(bins, sums, search, found);
    }
}
