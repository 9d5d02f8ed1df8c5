// Idea: vector types and thread coarsening. One SIMD instruction handles 16 pixels, and an item
// walks down its block with the last two rows' sums in registers, so that it reads each row once.
// A `wide16` is a vector of 16 sums. load16() and store16() are vload16 and vstore16 with a
// conversion and care for the border; exercise 3 uses them too.
// Launch: a work-item for 16 x ITEM_HEIGHT pixels. pixel.h lists the arguments and macros.
#include "pixel.h"
#include "vectors.h"

// The weights 1 2 1 along a row.
INLINE wide16 row_sums(global const pixel *row, long x, uint width) {
    wide16 centre = load16(row, x, width);
    return load16(row, x - 1, width) + centre + centre + load16(row, x + 1, width);
}

kernel void gauss(global const pixel *in, global pixel *out, uint width, uint height) {
    size_t x = get_global_id(0) * 16, top = get_global_id(1) * ITEM_HEIGHT;
    if (x >= width || top >= height)
        return;

    wide16 above = row_sums(in + (size_t)before(top) * width, x, width);
    wide16 row = row_sums(in + top * width, x, width);
    for (size_t y = top; y < top + ITEM_HEIGHT && y < height; y++) {
        wide16 below = row_sums(in + (size_t)after(y, height) * width, x, width);
        store16((above + row + row + below + (wide)8) >> 4, out + y * width, x, width);
        above = row;
        row = below;
    }
}
