// Idea: SIMD for a CPU. A work-item takes one long run of adjacent words, 16 at a time, so that a
// core streams through memory. Only the words near the mask's two ends need a bounds check.
// Launch: as sliding_2_dilate.cl, with `dilate_runs` in place of `dilate`.
#include "sliding_2_dilate.cl"

typedef uint16 __attribute__((aligned(4))) words16;

// AVX2 has no popcount of vectors, so this adds neighbouring bits, pairs and nibbles in parallel.
INLINE uint16 count_bits(uint16 bits) {
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return ((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24;
}

// One row of windows: the 16 words at `at`, joined with those that lie `across` bits before them.
INLINE uint16 widened(global const uint *at, uint across) {
    global const uint *source = at - across / 32;
    return *(global const words16 *)at | *(global const words16 *)source << across % 32 |
           *(global const words16 *)(source - 1) >> 1 >> (31 - across % 32);
}

// 1 if all that widened() reads for word i is in the mask, 0 if none of it is, and else -1.
INLINE int is_inside(int i, uint length, uint across) {
    int first = i - (int)(across / 32) - 1, end = i + 16;
    return first >= 0 && end <= (int)length ? 1 : end <= 0 || first >= (int)length ? 0 : -1;
}

kernel void dilate_runs(global const uint *from, uint length, uint across, uint down,
                        global uint *to, global uint *counts, uint slot) {
    local ulong sums[GROUP];
    uint all = length + down, run = 16 * divide_up(all, 16 * get_global_size(0));
    uint begin = get_global_id(0) * run, end = min(begin + run, all);
    uint16 lanes = 0;
    ulong hits = 0;
    for (uint i = begin; i < end; i += 16) {
        int lower = is_inside((int)i, length, across),
            upper = is_inside((int)(i - down), length, across);
        if (lower < 0 || upper < 0 || i + 16 > end) {
            for (uint word = i; word < min(i + 16, end); word++)
                hits += popcount(to[word] = dilated(from, length, word, across, down));
            continue;
        }
        uint16 bits = lower ? widened(from + i, across) : 0;
        if (upper)
            bits |= widened(from + (i - down), across);
        *(global words16 *)(to + i) = bits;
        lanes += count_bits(bits);
    }
    uint4 four = lanes.s0123 + lanes.s4567 + lanes.s89ab + lanes.scdef;
    add_wide_sum(hits + four.x + four.y + four.z + four.w, sums, counts + 2 * slot);
}
