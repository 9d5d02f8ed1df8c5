// Idea: replication against bank conflicts. Local memory has 32 banks, and the 32 work-items of a
// warp are served at once only if each uses another bank. So keep 32 copies of every bin side by
// side, and give each item its own column: then no two conflict, whatever the image holds.
//
//              item 0  item 1  ...  item 31, and again from item 32 on
//   level 0      .       .            .
//   level 1      .       .            .
//
// Launch: a few work-groups for each compute unit; an item takes every n-th block of 16 bytes.
// levels.h lists the arguments and macros.
#include "blocks.h"
#include "scan.h"

#define COPIES (LOCAL_BINS / SLICE)

kernel void count(global const pixel *restrict in, uint length, global uint *counts) {
    local uint bins[LOCAL_BINS];
    uint item = get_local_id(0), blocks = length / PER_BLOCK;
    local uint *column = bins + item % COPIES;
    for (uint low = 0; low < LEVELS; low += SLICE) {
        for (uint bin = item; bin < LOCAL_BINS; bin += GROUP)
            bins[bin] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll 4
        for (uint i = get_global_id(0); i < blocks; i += get_global_size(0)) {
            uint4 block = ((global const uint4 *)in)[i];
            count_word(column, COPIES, block.x, low);
            count_word(column, COPIES, block.y, low);
            count_word(column, COPIES, block.z, low);
            count_word(column, COPIES, block.w, low);
        }
        for (uint i = blocks * PER_BLOCK + get_global_id(0); i < length; i += get_global_size(0))
            count_pixel(column, COPIES, in[i], low);
        barrier(CLK_LOCAL_MEM_FENCE);

        for (uint bin = item; bin < SLICE; bin += GROUP) {
            uint sum = 0;
            for (uint copy = 0; copy < COPIES; copy++) // each item starts at another bank
                sum += bins[bin * COPIES + (copy + item) % COPIES];
            if (sum > 0)
                atomic_add(&counts[low + bin], sum);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
