// Idea: bit packing, with a bit for each pixel (bits.h). The masks of the pyramid shrink eightfold,
// one OR joins 32 pixels with the 32 below them, and popcount counts 32 boxes.
// Launch: once a size, one work-item for a word of 32 boxes; `side` is in cells of `mask`.
// bits.h lists the macros.
#include "bits.h"
#include "sum.h"

// Joins each pair of neighbouring bits, and moves the 16 results together.
INLINE uint halve(uint bits) {
    bits = (bits | bits >> 1) & 0x55555555;
    bits = (bits | bits >> 1) & 0x33333333;
    bits = (bits | bits >> 2) & 0x0F0F0F0F;
    bits = (bits | bits >> 4) & 0x00FF00FF;
    return (bits | bits >> 8) & 0x0000FFFF;
}

// A word of the mask, joined with those below it in the rows from `top` up to `end`.
INLINE uint join_rows(global const uint *mask, uint words, uint word, uint top, uint end) {
    uint bits = 0;
    for (size_t y = top; y < end && word < words; y++)
        bits |= mask[y * words + word];
    return bits;
}

// The 32 boxes of word number `word`, in the band of rows from `top` up to `end`.
// They cover exactly `side` words of the mask.
INLINE uint boxes_hit(global const uint *mask, uint width, uint side, uint word, uint top,
                      uint end) {
    uint words = divide_up(width, 32), next = word * side, hits = 0;
    if (side == 2)
        return halve(join_rows(mask, words, next, top, end)) |
               halve(join_rows(mask, words, next + 1, top, end)) << 16;

    if (side <= 32) { // the words stream through a window, and each box takes its bits from there
        ulong window = 0;
        for (uint box = 0, held = 0; box < 32; box++, held -= side, window >>= side) {
            if (held < side) {
                window |= (ulong)join_rows(mask, words, next++, top, end) << held;
                held += 32;
            }
            hits |= (uint)(window << (64 - side) != 0) << box;
        }
        return hits;
    }

    for (uint box = 0; box < 32 && (32UL * word + box) * side < width; box++) {
        uint first = (32 * word + box) * side, last = min(first + side, width) - 1;
        for (uint w = first / 32; w <= last / 32 && !(hits >> box); w++)
            hits |= (uint)(between(join_rows(mask, words, w, top, end), w, first, last) != 0)
                    << box;
    }
    return hits;
}

kernel void count_boxes(global const uint *mask, uint width, uint height, uint side,
                        global uint *counts, uint slot, global uint *boxes) {
    local uint sums[GROUP];
    size_t word = get_global_id(0), row = get_global_id(1);
    uint words = divide_up(divide_up(width, side), 32), top = row * side, hits = 0;
    if (word < words)
        boxes[row * words + word] = hits =
            boxes_hit(mask, width, side, word, top, min(top + side, height));
    add_group_sum(popcount(hits), sums, &counts[slot]);
}
