// Loads and stores of 16 neighbouring pixels, for the steps named `vectors`.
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
