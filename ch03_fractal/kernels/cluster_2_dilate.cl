// Idea: dilation in place of a queue. The cluster is a packed bitmap (bits.h), and one step is:
// spread every bit to its eight neighbours with shifts and ORs, then AND with the mask. All words
// can take it at once.
// Launch: `locate` has a work-item a seed, and `grow` a work-group. bits.h lists the macros.
#include "bits.h"

// A seed comes as (its rank among the foreground of its row, the row) and leaves as (x, y).
kernel void locate(global const uint *mask, uint width, global uint2 *seeds, uint seed_count) {
    size_t i = get_global_id(0);
    if (i >= seed_count)
        return;
    global const uint *row = mask + seeds[i].y * divide_up(width, 32);
    uint rank = seeds[i].x, word = 0;
    for (; rank >= popcount(row[word]); word++)
        rank -= popcount(row[word]);
    uint bits = row[word];
    for (; rank > 0; rank--)
        bits &= bits - 1; // drops the lowest
    seeds[i].x = 32 * word + lowest_bit(bits);
}

// Word (x, y) of a bitmap, joined with the words above and below. Outside the bitmap it is 0.
INLINE uint tall(global const uint *bitmap, uint2 shape, uint x, uint y) {
    if (x >= shape.x)
        return 0;
    global const uint *word = bitmap + y * shape.x + x;
    return *word | (y > 0 ? *(word - shape.x) : 0) | (y + 1 < shape.y ? word[shape.x] : 0);
}

INLINE uint spread(global const uint *bitmap, uint2 shape, uint x, uint y) {
    uint bits = tall(bitmap, shape, x, y);
    return bits | bits << 1 | bits >> 1 | tall(bitmap, shape, x - 1, y) >> 31 |
           tall(bitmap, shape, x + 1, y) << 31;
}

// A seed has `room` uints of scratch for two bitmaps of the window that the largest size can
// reach: each step reads one and writes the other.
kernel void grow(global const uint *mask, uint width, uint height, global const uint2 *seeds,
                 global const uint *sizes, uint size_count, global uint *scratch, ulong room,
                 global uint *reached) {
    local uint total;
    size_t i = get_group_id(0), item = get_local_id(0), words = divide_up(width, 32);
    uint2 seed = seeds[i];
    uint radius = sizes[size_count - 1] / 2;
    uint left = sub_sat(seed.x, radius) / 32, top = sub_sat(seed.y, radius);
    uint2 shape = (uint2)(min(seed.x + radius, width - 1) / 32 + 1 - left,
                          min(seed.y + radius + 1, height) - top);
    global uint *now = scratch + i * room, *next = now + room / 2;

    uint seed_row = seed.y - top, seed_word = seed_row * shape.x + seed.x / 32 - left;
    for (uint word = item; word < shape.x * shape.y; word += GROUP)
        now[word] = next[word] = word == seed_word ? 1u << seed.x % 32 : 0;
    if (item == 0)
        total = 1;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    uint before = 0, size = 1, s = 0;
    for (uint steps = 0; steps < radius && size > before; steps++) {
        if (sizes[s] / 2 == steps && item == 0)
            reached[i * size_count + s] = size;
        s += sizes[s] / 2 == steps;

        // Only the rows within reach of the seed can change.
        uint first = sub_sat(seed_row, steps + 1), end = min(seed_row + steps + 2, shape.y);
        uint gained = 0;
        for (uint word = first * shape.x + item; word < end * shape.x; word += GROUP) {
            uint x = word % shape.x, y = word / shape.x;
            next[word] = spread(now, shape, x, y) & mask[(top + y) * words + left + x];
            gained += popcount(next[word] & ~now[word]);
        }
        atomic_add(&total, gained);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        before = size;
        size = total;
        global uint *old = now;
        now = next;
        next = old;
        barrier(CLK_LOCAL_MEM_FENCE); // all have read `total`
    }
    for (; s < size_count && item == 0; s++)
        reached[i * size_count + s] = size;
}
