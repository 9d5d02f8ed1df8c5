// The picture of `dft spectrum`, made where the bins are. A byte a bin then goes to the host, in
// place of eight. Zero frequency moves from the start of each axis to its middle.
// Launch: one work-item for eight pixels of a row, so that a CPU takes eight logarithms at once.
uint source_of(uint place, uint side) {
    return place < side / 2 ? place + (side - side / 2) : place - side / 2;
}

kernel void spectrum(global const float *bins, global uchar *picture, uint width, uint height,
                     uint depth, float scale) {
    uint across = (width + 7) / 8, x = get_global_id(0) % across * 8;
    uint row = get_global_id(0) / across, first = source_of(x, width);
    if (row >= height * depth)
        return;
    size_t from = source_of(row / height, depth) * height + source_of(row % height, height);
    bins += 2 * from * width;
    picture += (size_t)row * width + x;

    bool is_whole = x + 8 <= width && first + 8 <= width;
    float2 parts[8];
    for (uint i = 0; !is_whole && i < 8; i++)
        parts[i] = vload2(source_of(min(x + i, width - 1), width), bins);
    float16 z = is_whole ? vload16(0, bins + 2 * first) : vload16(0, (float *)parts);
    float8 level = scale * log(1 + sqrt(z.even * z.even + z.odd * z.odd)) + 0.5f;
    uchar8 pixels = convert_uchar8(convert_int8(fmin(level, 255)));
    if (is_whole)
        vstore8(pixels, 0, picture);
    for (uint i = 0; !is_whole && i < min(8u, width - x); i++)
        picture[i] = ((uchar *)&pixels)[i];
}
