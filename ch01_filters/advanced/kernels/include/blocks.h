// A block of a row as 32-bit words, as gauss_5_words.cl explains. words.h or lines.h sets its size.
// A work-item writes ITEM_WIDTH x ITEM_HEIGHT pixels. The kernels all take `maxval`, and before it
// `pitch`, the pixels from one row's start to the next. The rest is as in pixel.h.
#include "pixel.h"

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
