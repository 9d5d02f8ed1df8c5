// Idea: dilation. Keep a bit for each position of the window, which says whether it holds
// foreground. A window that is up to twice as large is the union of four of the last size, so its
// bits are four shifted copies of the last mask, joined by OR. popcount counts 32 positions.
//
//     +---+-+---+     The rows are padded with enough zeros for the largest window, so that no
//     | a | | b |     bit is ever shifted out of its row. The mask is then one long string of
//     +---+-+---+     bits, and a shift down is a shift by a whole number of rows.
//     | c | | d |
//     +---+-+---+
//
// Launch: `widen` has a work-item for each word. `dilate` runs once a size, and its work-items go
// through the words in a grid-stride loop. bits.h lists the macros.
#include "bits.h"
#include "wide_sum.h"

// The mask of bits.h, with `pitch` words in each row.
kernel void widen(global const uint *mask, uint width, uint pitch, global uint *wide) {
    size_t word = get_global_id(0), y = get_global_id(1), words = divide_up(width, 32);
    if (word < pitch)
        wide[y * pitch + word] = word < words ? mask[y * words + word] : 0;
}

// A word of the mask, joined with the one `down` words before it. Outside the `length` words of the
// mask all is 0; an index below 0 has wrapped round, and is outside too.
INLINE uint column(global const uint *from, uint length, uint i, uint down) {
    return (i < length ? from[i] : 0) | (i - down < length ? from[i - down] : 0);
}

// Word i of the next mask, whose windows are `across` pixels wider and `down` words higher.
INLINE uint dilated(global const uint *from, uint length, uint i, uint across, uint down) {
    uint source = i - across / 32;
    ulong pair =
        upsample(column(from, length, source, down), column(from, length, source - 1, down));
    return column(from, length, i, down) | (uint)(pair << across % 32 >> 32);
}

kernel void dilate(global const uint *from, uint length, uint across, uint down, global uint *to,
                   global uint *counts, uint slot) {
    local ulong sums[GROUP];
    ulong hits = 0;
    for (uint i = get_global_id(0); i < length + down; i += get_global_size(0))
        hits += popcount(to[i] = dilated(from, length, i, across, down));
    add_wide_sum(hits, sums, counts + 2 * slot);
}

// A window stops growing at the image's size. One that is `extra.x` wider would repeat the column
// of positions that cover the whole width so many times, and likewise for the row.
// Launch: a work-item for each word of that row, or each bit of that column.
kernel void count_repeats(global const uint *mask, uint pitch, uint rows, uint2 covering,
                          uint2 extra, global uint *counts, uint slot) {
    local ulong sums[GROUP];
    size_t i = get_global_id(0);
    ulong hits = i == 0 ? (ulong)extra.x * extra.y : 0;
    if (i < pitch)
        hits += (ulong)extra.y * popcount(mask[covering.y * pitch + i]);
    if (i < rows && mask[i * pitch + covering.x / 32] >> covering.x % 32 & 1)
        hits += extra.x;
    add_wide_sum(hits, sums, counts + 2 * slot);
}
