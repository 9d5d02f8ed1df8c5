// The slides' design ("Histogram Equalization (implementare)"): a gather, in two kernels.
// No two work-items write to one place, so there is no data race. The price is that the image is
// read once for every grey level.
// Launch: `count` has a work-item for each of the LEVELS, and `map` one for each pixel.
#if LEVELS == 256
typedef uchar pixel;
#else
typedef ushort pixel;
#endif

// Kernel 1: n[level] is the number of pixels <= that level.
kernel void count(global const pixel *in, uint length, global uint *n) {
    uint level = get_global_id(0), sum = 0;
    for (uint i = 0; i < length; i++)
        sum += in[i] <= level;
    n[level] = sum;
}

// Kernel 2: T = (n[valoare_pixel] - n[0]) * 255 / (nr_total_pixeli - n[0]), with maxval for 255.
// The slides have cdf_min = 0. The textbook's formula starts at the darkest level in use, and
// rounds.
kernel void map(global const pixel *in, global pixel *out, uint length, global const uint *n,
                uint maxval, uint cdf_min) {
    uint i = get_global_id(0), darkest = 0;
    if (i >= length)
        return;
    while (cdf_min && n[darkest] == 0)
        darkest++;
    ulong scaled = (ulong)(n[in[i]] - n[darkest]) * maxval; // too large for 32 bits
    ulong brighter = n[maxval] - n[darkest];                // n[maxval] counts all the pixels
    out[i] = brighter == 0 ? in[i] : (scaled + (cdf_min ? brighter / 2 : 0)) / brighter;
}
