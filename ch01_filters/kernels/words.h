// A block of a row as 32-bit words, for the `words` and `lines` steps. Masking spreads the pixels
// out, so that one 32-bit addition serves two of them and no carry reaches the neighbour:
//
//   a word in memory   p0 p1 p2 p3         left    p-1  .  p1  .
//   even               p0  .  p2  .        right   p2   .  p4  .
//   odd                p1  .  p3  .
//
// Even pixels lie between `left` and `odd`; odd pixels lie between `even` and `right`.
// With 16-bit pixels a word holds two, and each gets a whole word.
#if ITEM_WIDTH * PIXEL_BITS == 128
typedef uint4 words;
typedef uint4 stored_words; // aligned, so it takes one instruction
#define WIDE(name) name##4
#define EARLIER(first, w) (uint4)(first, (w).s012)
#define LATER(w, last) (uint4)((w).s123, last)
#else
typedef uint16 words;
typedef uint16 __attribute__((aligned(1))) stored_words;
#define WIDE(name) name##16
#define EARLIER(first, w) (uint16)(first, (w).s0123, (w).s456789ab, (w).scde)
#define LATER(w, last) (uint16)((w).s123, (w).s456789ab, (w).scdef, last)
#endif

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
