// Idea: whole cache lines, as in the Gauss step of this name: 16 words at a time, from any address.
// Launch: blocks of 64 bytes x 1 row. pixel.h lists the arguments and macros.
#include "pixel.h"

typedef uint16 words;
typedef uint16 __attribute__((aligned(1))) stored_words; // it may start at any byte
#define EARLIER(first, w) (uint16)(first, (w).s0123, (w).s456789ab, (w).scde)
#define LATER(w, last) (uint16)((w).s123, (w).s456789ab, (w).scdef, last)
#include "blocks.h"

kernel void bitplane(global const pixel *in, global pixel *out, uint width, uint height, uint pitch,
                     uint maxval, uint bit) {
    size_t x = get_global_id(0) * ITEM_WIDTH, y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    bool whole = x + ITEM_WIDTH <= width;
    words ones = load_words(in + y * pitch, x, width, whole) >> bit & (EACH | EACH << PIXEL_BITS);
    store_words(ones * maxval, out + y * pitch, x, width, whole);
}
