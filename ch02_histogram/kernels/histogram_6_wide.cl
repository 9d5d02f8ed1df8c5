// Idea: vector loads. A work-item that loads one byte at a time keeps too few bytes in flight to
// use the memory's bandwidth. So it loads 16 aligned bytes with one instruction, as four words, and
// takes the pixels out with shifts. A plain loop takes the last few pixels. `map`, in blocks.h,
// loads and stores in the same way.
// Launch: a few work-groups for each compute unit; an item takes every n-th block of 16 bytes.
// levels.h lists the arguments and macros.
#include "blocks.h"
#include "scan.h"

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
            count_word(bins, 1, block.x, low);
            count_word(bins, 1, block.y, low);
            count_word(bins, 1, block.z, low);
            count_word(bins, 1, block.w, low);
        }
        for (uint i = blocks * PER_BLOCK + get_global_id(0); i < length; i += get_global_size(0))
            count_pixel(bins, 1, in[i], low);
        barrier(CLK_LOCAL_MEM_FENCE);

        for (uint bin = item; bin < SLICE; bin += GROUP)
            if (bins[bin] > 0)
                atomic_add(&counts[low + bin], bins[bin]);
    }
}
