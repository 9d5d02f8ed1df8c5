// replaces: gauss vectors
//
// Task, 5 minutes: give row_sums() the weights 1 2 1, for 16 pixels at once and without a loop.
//
// One work-item is given 16 x ITEM_HEIGHT pixels. load16(row, x, width) returns the pixels x to
// x + 15 as a vector, and repeats the edge pixel beyond the border, so x may be -1. A scalar in a
// vector's arithmetic must not be wider than a component: write (wide)2, and not 2.
#include "pixel.h"
#include "vectors.h"

wide16 row_sums(global const pixel *row, long x, uint width) {
    return (wide)4 * load16(row, x, width); // TODO: the left and right neighbours too
}

kernel void gauss(global const pixel *in, global pixel *out, uint width, uint height) {
    size_t x = get_global_id(0) * 16, top = get_global_id(1) * ITEM_HEIGHT;
    for (size_t y = top; y < top + ITEM_HEIGHT && y < height && x < width; y++) {
        wide16 above = row_sums(in + (size_t)before(y) * width, x, width);
        wide16 row = row_sums(in + y * width, x, width);
        wide16 below = row_sums(in + (size_t)after(y, height) * width, x, width);
        store16((above + row + row + below + (wide)8) >> 4, out + y * width, x, width);
    }
}
