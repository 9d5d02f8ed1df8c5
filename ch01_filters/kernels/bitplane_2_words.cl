// Idea: SIMD within a register, as in the Gauss step of this name. A shift and a mask leave a 0 or
// a 1 in each pixel of a word, and one product turns all the ones into maxval. What remains is the
// time of a copy.
// Launch: blocks of 16 bytes x 1 row. pixel.h lists the arguments and macros.
#include "pixel.h"
#include "words.h"

kernel void bitplane(global const pixel *in, global pixel *out, uint width, uint height, uint pitch,
                     uint maxval, uint bit) {
    size_t x = get_global_id(0) * ITEM_WIDTH, y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    bool whole = x + ITEM_WIDTH <= width;
    words ones = load_words(in + y * pitch, x, width, whole) >> bit & (EACH | EACH << PIXEL_BITS);
    store_words(ones * maxval, out + y * pitch, x, width, whole);
}
