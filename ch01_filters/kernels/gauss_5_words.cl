// Idea: aligned vector loads, and SIMD within a register (SWAR). A GPU has no instructions for
// vectors of bytes, and vload16 becomes 16 loads. But it can fetch 16 aligned bytes at once, as
// four 32-bit words, so the host pads the rows to start at multiples of 16 bytes. Masking spreads a
// word's pixels out, so that one addition serves two of them and no carry reaches the neighbour:
//
//   a word in memory   p0 p1 p2 p3         left    p-1  .  p1  .
//   even               p0  .  p2  .        right   p2   .  p4  .
//   odd                p1  .  p3  .
//
// Even pixels lie between `left` and `odd`; odd pixels lie between `even` and `right`.
// With 16-bit pixels a word holds two, and each gets a whole word.
//
// Launch: blocks of 16 bytes x ITEM_HEIGHT rows. pixel.h lists the arguments and macros.
#include "pixel.h"

typedef uint4 words;
typedef uint4 stored_words; // aligned, so it takes one instruction
#define EARLIER(first, w) (uint4)(first, (w).s012)
#define LATER(w, last) (uint4)((w).s123, last)

#define SPREAD (PIXEL_BITS == 8 ? 0x00FF00FFu : 0x0000FFFFu)
#define EACH (PIXEL_BITS == 8 ? 0x00010001u : 1u) // a 1 for each pixel of a spread word

typedef struct {
    words left, even, odd, right;
} Spread;

typedef union {
    words all;
    pixel each[ITEM_WIDTH];
} Block;

// Pixels x to x + ITEM_WIDTH - 1 of a row. Unless they are `whole`, the row may end before that.
INLINE words load_words(global const pixel *row, uint x, uint width, bool whole) {
    if (whole)
        return *(global const stored_words *)(row + x);
    Block block;
    for (uint i = 0; i < ITEM_WIDTH; i++)
        block.each[i] = row[min(x + i, width - 1)];
    return block.all;
}

INLINE void store_words(words w, global pixel *row, uint x, uint width, bool whole) {
    if (whole) {
        *(global stored_words *)(row + x) = w;
        return;
    }
    Block block = {w};
    for (uint i = 0; i < ITEM_WIDTH && x + i < width; i++)
        row[x + i] = block.each[i];
}

// The same pixels spread out, with their neighbours.
INLINE Spread load_block(global const pixel *row, uint x, uint width, bool whole) {
    words w = load_words(row, x, width, whole);
    uint first = row[before(x)], last = row[after(x + ITEM_WIDTH - 1, width)];
    words even = w & SPREAD, odd = w >> PIXEL_BITS & SPREAD;
    words left = EARLIER(first, w >> (32 - PIXEL_BITS)), right = LATER(even, last);
    if (PIXEL_BITS == 8) {
        left |= odd << 16;
        right = (w >> 16 & 0xFF) | right << 16;
    }
    return (Spread){left, even, odd, right};
}

INLINE void store_block(words even, words odd, global pixel *row, uint x, uint width, bool whole) {
    store_words(even | odd << PIXEL_BITS, row, x, width, whole);
}

typedef struct {
    words even, odd;
} Sums;

// The weights 1 2 1 along a row.
INLINE Sums row_sums(global const pixel *row, uint x, uint width, bool whole) {
    Spread p = load_block(row, x, width, whole);
    words middle = p.even + p.odd;
    return (Sums){p.left + p.even + middle, middle + p.odd + p.right};
}

INLINE words mean(words above, words row, words below) {
    return (above + 2 * row + below + 8 * EACH) >> 4 & SPREAD;
}

INLINE void blur(global const pixel *in, global pixel *out, uint width, uint height, size_t pitch,
                 uint x, uint top, bool whole) {
    Sums above = row_sums(in + before(top) * pitch, x, width, whole);
    Sums row = row_sums(in + top * pitch, x, width, whole);
#pragma unroll
    for (uint j = 0; j < ITEM_HEIGHT; j++) {
        uint y = top + j;
        Sums below = row_sums(in + after(y, height) * pitch, x, width, whole);
        if (whole || y < height)
            store_block(mean(above.even, row.even, below.even), mean(above.odd, row.odd, below.odd),
                        out + y * pitch, x, width, whole);
        above = row;
        row = below;
    }
}

// The two calls become two copies of the code, and the first has no tests for the image's edge.
kernel void gauss(global const pixel *restrict in, global pixel *restrict out, uint width,
                  uint height, uint pitch, uint maxval) {
    size_t x = get_global_id(0) * ITEM_WIDTH, top = get_global_id(1) * ITEM_HEIGHT;
    if (x + ITEM_WIDTH <= width && top + ITEM_HEIGHT <= height)
        blur(in, out, width, height, pitch, x, top, true);
    else if (x < width && top < height)
        blur(in, out, width, height, pitch, x, top, false);
}
