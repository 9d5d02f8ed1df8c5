// A bit plane on the blocks of words.h or lines.h.
kernel void bitplane(global const pixel *in, global pixel *out, uint width, uint height, uint pitch,
                     uint maxval, uint bit) {
    size_t x = get_global_id(0) * ITEM_WIDTH, y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    bool whole = x + ITEM_WIDTH <= width;
    words ones = load_words(in + y * pitch, x, width, whole) >> bit & (EACH | EACH << PIXEL_BITS);
    store_words(ones * maxval, out + y * pitch, x, width, whole);
}
