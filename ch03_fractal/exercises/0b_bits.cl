// replaces: box packed
//
// Task, 5 minutes: write cell(), which returns 1 if cell x of a packed row is set, and else 0.
// Cell x is bit x % 32 of the word x / 32.
//
// One work-item is given 32 boxes of a row, and tests their cells one by one. Exercise 3 starts
// from there, and makes it quick.
#include "bits.h"
#include "sum.h"

uint cell(global const uint *row, ulong x) {
    return row[0] & 1; // TODO: cell x, and not cell 0
}

kernel void count_boxes(global const uint *mask, uint width, uint height, uint side,
                        global uint *counts, uint slot, global uint *boxes) {
    local uint sums[GROUP];
    ulong word = get_global_id(0), row = get_global_id(1), left = 32 * word * side;
    uint words = divide_up(divide_up(width, side), 32), hits = 0;
    for (ulong y = row * side; y < (row + 1) * side && y < height; y++)
        for (ulong x = left; x < left + 32UL * side && x < width; x++)
            hits |= cell(mask + y * divide_up(width, 32), x) << (uint)(x - left) / side;
    if (word < words)
        boxes[row * words + word] = hits;
    add_group_sum(popcount(hits), sums, &counts[slot]);
}
