// The kernel of a 3 x 3 filter on blocks. A work-item walks down its block, and reads each row
// once. The including file defines the kernel's name FILTER, the type Row, read_row() and
// combine().
INLINE void filter_block(global const pixel *in, global pixel *out, uint width, uint height,
                         size_t pitch, uint maxval, uint x, uint top, bool whole) {
    Row above = read_row(in + before(top) * pitch, x, width, whole);
    Row row = read_row(in + top * pitch, x, width, whole);
#pragma unroll
    for (uint j = 0; j < ITEM_HEIGHT; j++) {
        uint y = top + j;
        Row below = read_row(in + after(y, height) * pitch, x, width, whole);
        if (whole || y < height)
            store_block(combine(above.even, row.even, below.even, maxval),
                        combine(above.odd, row.odd, below.odd, maxval), out + y * pitch, x, width,
                        whole);
        above = row;
        row = below;
    }
}

// The two calls become two copies of the code, and the first has no tests for the image's edge.
kernel void FILTER(global const pixel *restrict in, global pixel *restrict out, uint width,
                   uint height, uint pitch, uint maxval) {
    size_t x = get_global_id(0) * ITEM_WIDTH, top = get_global_id(1) * ITEM_HEIGHT;
    if (x + ITEM_WIDTH <= width && top + ITEM_HEIGHT <= height)
        filter_block(in, out, width, height, pitch, maxval, x, top, true);
    else if (x < width && top < height)
        filter_block(in, out, width, height, pitch, maxval, x, top, false);
}
