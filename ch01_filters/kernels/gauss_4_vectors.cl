// Idea: vector types and thread coarsening. One SIMD instruction handles 16 pixels, and an item
// walks down its block with the last two rows' sums in registers, so that it reads each row once.
// Launch: blocks of 16 x ITEM_HEIGHT pixels. pixel.h lists the arguments and macros.
#include "pixel.h"

#if PIXEL_BITS == 8
typedef short16 wide16;
#define convert_wide16 convert_short16
#define convert_pixel16 convert_uchar16
#else
typedef int16 wide16;
#define convert_wide16 convert_int16
#define convert_pixel16 convert_ushort16
#endif

// Pixels x to x + 15 of a row. Only at the row's ends are they fetched one by one.
INLINE wide16 load16(global const pixel *row, long x, uint width) {
    if (x >= 0 && x + 16 <= width)
        return convert_wide16(vload16(0, row + x));
    wide edge[16];
    for (int i = 0; i < 16; i++)
        edge[i] = row[clamp(x + i, 0L, width - 1L)];
    return vload16(0, edge);
}

INLINE void store16(wide16 values, global pixel *row, long x, uint width) {
    if (x + 16 <= width) {
        vstore16(convert_pixel16(values), 0, row + x);
        return;
    }
    wide edge[16];
    vstore16(values, 0, edge);
    for (int i = 0; x + i < width; i++)
        row[x + i] = edge[i];
}

// The weights 1 2 1 along a row.
INLINE wide16 row_sums(global const pixel *row, long x, uint width) {
    wide16 centre = load16(row, x, width);
    return load16(row, x - 1, width) + centre + centre + load16(row, x + 1, width);
}

kernel void gauss(global const pixel *in, global pixel *out, uint width, uint height, uint pitch,
                  uint maxval) {
    size_t x = get_global_id(0) * 16, top = get_global_id(1) * ITEM_HEIGHT;
    if (x >= width || top >= height)
        return;

    wide16 above = row_sums(in + (size_t)before(top) * pitch, x, width);
    wide16 row = row_sums(in + top * pitch, x, width);
    for (size_t y = top; y < top + ITEM_HEIGHT && y < height; y++) {
        wide16 below = row_sums(in + (size_t)after(y, height) * pitch, x, width);
        store16((above + row + row + below + (wide)8) >> 4, out + y * pitch, x, width);
        above = row;
        row = below;
    }
}
