// Idea: narrow counters. The 65,536 levels of a 16-bit image do not fit in local memory, so
// `replicated` reads the image once for each slice of them. With four counters of 8 bits in each
// word, a slice is four times as wide. A counter that overflows hands 256 to the global count.
// Launch: as `replicated`, which this is where the levels fit.
#if LEVELS <= LOCAL_BINS
#include "histogram_7_replicated.cl"
#else
#include "blocks.h"
#include "scan.h"

#define WIDE_SLICE (LEVELS < 4 * LOCAL_BINS ? LEVELS : 4 * LOCAL_BINS)

// An overflow carries into the next counter of the word, which then has one too many, and may
// overflow in its turn. The atomic returns the word as it was, so all of that can be put right.
void add(local uint *words, global uint *counts, uint bin, uint pixels) {
    if (bin >= WIDE_SLICE)
        return;
    uint shift = bin % 4 * 8, before = atomic_add(&words[bin / 4], pixels << shift) >> shift;
    for (; (before & 255) + pixels > 255; before >>= 8, pixels = 1) {
        atomic_add(&counts[bin], 256);
        if (++bin % 4 != 0)
            atomic_dec(&counts[bin]);
    }
}

kernel void count(global const pixel *restrict in, uint length, global uint *counts) {
    local uint words[WIDE_SLICE / 4];
    uint item = get_local_id(0), blocks = length / PER_BLOCK;
    for (uint low = 0; low < LEVELS; low += WIDE_SLICE, counts += WIDE_SLICE) {
        for (uint word = item; word < WIDE_SLICE / 4; word += GROUP)
            words[word] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll 2
        for (uint i = get_global_id(0); i < blocks; i += get_global_size(0)) {
            uint4 block = ((global const uint4 *)in)[i];
            uint pairs[] = {block.x, block.y, block.z, block.w};
            if (all(block == rotate(block.x, 16u))) { // a flat region would queue at one counter
                add(words, counts, (block.x >> 16) - low, 8);
                continue;
            }
#pragma unroll
            for (uint k = 0; k < 8; k++)
                add(words, counts, (pairs[k / 2] >> k % 2 * 16 & 0xFFFF) - low, 1);
        }
        for (uint i = blocks * PER_BLOCK + get_global_id(0); i < length; i += get_global_size(0))
            add(words, counts, in[i] - low, 1);
        barrier(CLK_LOCAL_MEM_FENCE);

        for (uint bin = item; bin < WIDE_SLICE; bin += GROUP)
            if (words[bin / 4] >> bin % 4 * 8 & 255)
                atomic_add(&counts[bin], words[bin / 4] >> bin % 4 * 8 & 255);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
#endif
