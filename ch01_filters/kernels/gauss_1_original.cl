// The slides' design ("Filtre Gauss"): one kernel, run by one work-item for each pixel. It is a
// stencil: the work-item reads the nine pixels round its own and writes their weighted mean.
// Launch: a 2D range, rounded up to whole work-groups. The host defines PIXEL_BITS as 8 or 16.
#if PIXEL_BITS == 8
typedef uchar pixel;
#else
typedef ushort pixel;
#endif

kernel void gauss(global const pixel *in, global pixel *out, uint width, uint height) {
    uint x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    // Beyond the border, the edge pixel repeats.
    uint left = max(x, 1u) - 1, right = min(x + 1, width - 1);
    global const pixel *above = in + (max(y, 1u) - 1) * width;
    global const pixel *row = in + y * width;
    global const pixel *below = in + min(y + 1, height - 1) * width;

    // clang-format off
    int sum =     above[left] + 2 * above[x] +     above[right]
            + 2 *   row[left] + 4 *   row[x] + 2 *   row[right]
            +     below[left] + 2 * below[x] +     below[right];
    // clang-format on
    out[y * width + x] = (sum + 8) / 16;
}
