// replaces: histogram replicated
// goal: count bank_ways <= 1.5
//
// Task, 5 minutes: this is right already, and gives each lane a copy of the bins. Yet the lanes
// still meet in the banks, as `make simulate KERNEL=exercises/0c_banks.cl` shows. Word i of local
// memory lies in bank i % 32. Change place(), so that each copy has a bank to itself.
//
// One work-item is given every n-th pixel, and counts in the copy item % COPIES. For an image of 8
// bits, there are 32 copies of 256 bins.
#include "blocks.h"
#include "scan.h"

#define COPIES (LOCAL_BINS / SLICE)

uint place(uint bin, uint copy) {
    return copy * SLICE + bin;
}

kernel void count(global const pixel *in, uint length, global uint *counts) {
    local uint bins[LOCAL_BINS];
    uint item = get_local_id(0);
    for (uint low = 0; low < LEVELS; low += SLICE) {
        for (uint i = item; i < LOCAL_BINS; i += GROUP)
            bins[i] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint i = get_global_id(0); i < length; i += get_global_size(0))
            if (in[i] - low < SLICE)
                atomic_inc(&bins[place(in[i] - low, item % COPIES)]);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint bin = item; bin < SLICE; bin += GROUP) {
            uint sum = 0;
            for (uint copy = 0; copy < COPIES; copy++)
                sum += bins[place(bin, (copy + item) % COPIES)];
            atomic_add(&counts[low + bin], sum);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
