// The picture of `dft spectrum`, made where the bins are. A byte a bin then goes to the host, in
// place of eight. Zero frequency moves from the start of each axis to its middle.
// Launch: one work-item for eight pixels of a row, so that a CPU takes eight logarithms at once.
uint source_of(uint place, uint side) {
    return place < side / 2 ? place + (side - side / 2) : place - side / 2;
}

// Of x >= 1. PoCL's log() takes as long as the whole transform. With x = 2^e m, and m near 1, this
// is e log 2 and the series of 2 atanh((m - 1) / (m + 1)), which is as exact as a float.
static float8 logarithm(float8 x) {
    int8 e = (as_int8(x) - as_int(M_SQRT1_2_F)) >> 23;
    float8 m = as_float8(as_int8(x) - (e << 23)), t = (m - 1) / (m + 1), u = t * t;
    return convert_float8(e) * M_LN2_F + t * (2 + u * (2.0f / 3 + u * (2.0f / 5 + u * (2.0f / 7))));
}

static void draw(float8 re, float8 im, float scale, global uchar *picture, uint count) {
    float8 level = scale * logarithm(1 + sqrt(re * re + im * im)) + 0.5f;
    uchar8 pixels = convert_uchar8(convert_int8(level < 255 ? level : 255));
    if (count >= 8)
        vstore8(pixels, 0, picture);
    for (uint i = 0; count < 8 && i < count; i++)
        picture[i] = ((uchar *)&pixels)[i];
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
    draw(z.even, z.odd, scale, picture, width - x);
}

// The same from the packed transform of real data, whose bins it separates as dft_14_real.cl does,
// and never stores. A work-item takes eight points of eight rows, which share their roots of unity.
kernel void packed_spectrum(global const float *points, global uchar *picture, uint width,
                            uint height, uint depth, float scale) {
    uint length = width / 2, across = (length + 7) / 8, k = get_global_id(0) % across * 8;
    float8 angle = (convert_float8((uint8)(0, 1, 2, 3, 4, 5, 6, 7) + k)) * (-M_PI_F / length);
    float8 w_re = cos(angle), w_im = sin(angle);
    for (uint row = get_global_id(0) / across * 8, end = min(row + 8, height * depth); row < end;
         row++) {
        uint y = source_of(row % height, height), z = source_of(row / height, depth);
        global const float *own = points + (size_t)(z * height + y) * width;
        global const float *opposite =
            points + (size_t)((z ? depth - z : 0) * height + (y ? height - y : 0)) * width;
        bool is_whole = k > 0 && k + 8 <= length;
        float2 parts[2][8];
        for (uint i = 0; !is_whole && i < 8; i++) {
            uint at = min(k + i, length - 1);
            parts[0][i] = vload2(at, own), parts[1][7 - i] = vload2(at ? length - at : 0, opposite);
        }
        float16 a = is_whole ? vload16(0, own + 2 * k) : vload16(0, (float *)parts[0]);
        float16 b =
            is_whole ? vload16(0, opposite + 2 * (length - k - 7)) : vload16(0, (float *)parts[1]);
        float8 even_re = 0.5f * (a.even + b.seca86420), even_im = 0.5f * (a.odd - b.sfdb97531);
        float8 odd_re = 0.5f * (a.odd + b.sfdb97531), odd_im = 0.5f * (b.seca86420 - a.even);
        float8 re = odd_re * w_re - odd_im * w_im, im = odd_re * w_im + odd_im * w_re;
        draw(even_re + re, even_im + im, scale, picture + (size_t)row * width + length + k,
             length - k);
        draw(even_re - re, even_im - im, scale, picture + (size_t)row * width + k, length - k);
    }
}
