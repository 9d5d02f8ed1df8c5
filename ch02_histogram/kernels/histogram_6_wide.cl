// Idea: vector loads. A work-item that loads one byte at a time keeps too few bytes in flight to
// use the memory's bandwidth. So it loads 16 aligned bytes with one instruction, as four words, and
// takes the pixels out with shifts. `map` stores in the same way. A plain loop takes the last few
// pixels.
// Launch: a few work-groups for each compute unit; an item takes every n-th block of 16 bytes.
// levels.h lists the arguments and macros.
#include "levels.h"
#include "scan.h"

#define SLICE (LEVELS < LOCAL_BINS ? LEVELS : LOCAL_BINS)
#define PIXEL_BITS (8 * sizeof(pixel))
#define PER_WORD (4 / sizeof(pixel))
#define PER_BLOCK (4 * PER_WORD)

// Counts one pixel, if it is in the slice that starts at level `low`.
void count_pixel(local uint *bins, uint level, uint low) {
    if (SLICE == LEVELS || level - low < SLICE)
        atomic_inc(&bins[level - low]);
}

void count_word(local uint *bins, uint word, uint low) {
#pragma unroll
    for (uint shift = 0; shift < 32; shift += PIXEL_BITS)
        count_pixel(bins, (pixel)(word >> shift), low);
}

kernel void count(global const pixel *restrict in, uint length, global uint *counts) {
    local uint bins[SLICE];
    uint item = get_local_id(0), blocks = length / PER_BLOCK;
    for (uint low = 0; low < LEVELS; low += SLICE) {
        for (uint bin = item; bin < SLICE; bin += GROUP)
            bins[bin] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll 4
        for (uint i = get_global_id(0); i < blocks; i += get_global_size(0)) {
            uint4 block = ((global const uint4 *)in)[i];
            count_word(bins, block.x, low);
            count_word(bins, block.y, low);
            count_word(bins, block.z, low);
            count_word(bins, block.w, low);
        }
        for (uint i = blocks * PER_BLOCK + get_global_id(0); i < length; i += get_global_size(0))
            count_pixel(bins, in[i], low);
        barrier(CLK_LOCAL_MEM_FENCE);

        for (uint bin = item; bin < SLICE; bin += GROUP)
            if (bins[bin] > 0)
                atomic_add(&counts[low + bin], bins[bin]);
    }
}

// A table of bytes is small enough to copy to local memory, as chapter 1's tile was. A larger one
// stays where it is.
uint map_word(uint word, local const pixel *near, global const pixel *table) {
    uint mapped = 0;
#pragma unroll
    for (uint shift = 0; shift < 32; shift += PIXEL_BITS) {
        pixel level = word >> shift;
        mapped |= (uint)(LEVELS == 256 ? near[level] : table[level]) << shift;
    }
    return mapped;
}

// Runs from the image's end to its start, since the end is what `count` left in the cache.
kernel void map(global const pixel *restrict in, global pixel *restrict out, uint length,
                global const pixel *restrict table) {
    local pixel near[256];
    for (uint level = get_local_id(0); level < 256; level += GROUP)
        near[level] = table[level];
    barrier(CLK_LOCAL_MEM_FENCE);

    uint blocks = length / PER_BLOCK;
#pragma unroll 4
    for (uint i = get_global_id(0); i < blocks; i += get_global_size(0)) {
        uint4 block = ((global const uint4 *)in)[blocks - 1 - i];
        ((global uint4 *)out)[blocks - 1 - i] =
            (uint4)(map_word(block.x, near, table), map_word(block.y, near, table),
                    map_word(block.z, near, table), map_word(block.w, near, table));
    }
    for (uint i = blocks * PER_BLOCK + get_global_id(0); i < length; i += get_global_size(0))
        out[i] = table[in[i]];
}
