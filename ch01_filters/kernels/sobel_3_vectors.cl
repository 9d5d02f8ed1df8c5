// Idea: vector types and thread coarsening, as in the Gauss step of this name. Each row gives two
// things, which wait in registers: its sums 1 2 1 for Dx, and its differences -1 0 1 for Dy.
// Launch: a work-item for 16 x ITEM_HEIGHT pixels. pixel.h lists the arguments and macros.
#include "pixel.h"

#include "magnitude.h"
#include "vectors.h"

typedef struct {
    wide16 sum, difference;
} Row;

INLINE Row read_row(global const pixel *row, long x, uint width) {
    wide16 left = load16(row, x - 1, width), right = load16(row, x + 1, width);
    wide16 centre = load16(row, x, width);
    return (Row){left + centre + centre + right, right - left};
}

kernel void sobel(global const pixel *in, global pixel *out, uint width, uint height, uint maxval) {
    size_t x = get_global_id(0) * 16, top = get_global_id(1) * ITEM_HEIGHT;
    if (x >= width || top >= height)
        return;

    Row above = read_row(in + (size_t)before(top) * width, x, width);
    Row row = read_row(in + top * width, x, width);
    for (size_t y = top; y < top + ITEM_HEIGHT && y < height; y++) {
        Row below = read_row(in + (size_t)after(y, height) * width, x, width);
        wide16 dx = above.sum - below.sum;
        wide16 dy = above.difference + row.difference + row.difference + below.difference;
        int16 edges = magnitude16(convert_float16(dx), convert_float16(dy), maxval);
        store16(convert_wide16(edges), out + y * width, x, width);
        above = row;
        row = below;
    }
}
