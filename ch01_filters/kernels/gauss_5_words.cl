// Idea: pixels in words. A GPU has no instructions for vectors of bytes, and vload16 becomes 16
// loads. But it can fetch 16 aligned bytes at once, and add two pixels in one register (words.h).
// The host pads the rows, so that each starts at a multiple of 16 bytes.
// Launch: blocks of 16 bytes x ITEM_HEIGHT rows. pixel.h lists the arguments and macros.
#include "pixel.h"
#include "words.h"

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
