// What `wide` and `replicated` share. They load and store blocks of 16 bytes, which are four words.
#include "levels.h"

#define SLICE (LEVELS < LOCAL_BINS ? LEVELS : LOCAL_BINS)
#define PIXEL_BITS (8 * sizeof(pixel))
#define PER_WORD (4 / sizeof(pixel))
#define PER_BLOCK (4 * PER_WORD)

// Counts one pixel, if it is in the slice that starts at level `low`. The bins lie `stride` apart.
void count_pixel(local uint *bins, uint stride, uint level, uint low) {
    if (SLICE == LEVELS || level - low < SLICE)
        atomic_inc(&bins[(level - low) * stride]);
}

void count_word(local uint *bins, uint stride, uint word, uint low) {
#pragma unroll
    for (uint shift = 0; shift < 32; shift += PIXEL_BITS)
        count_pixel(bins, stride, (pixel)(word >> shift), low);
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
