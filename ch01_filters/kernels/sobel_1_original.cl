// The slides' design ("Filtre Sobel"): two kernels in turn, each with one work-item a pixel.
// The first stores Dx. The second finds Dy and joins the two. The queue starts the second only
// when the first has ended, which is OpenCL's one way to wait for all work-items.
// Launch: a 2D range, rounded up to whole work-groups. The host defines PIXEL_BITS as 8 or 16.
#if PIXEL_BITS == 8
typedef uchar pixel;
typedef short wide; // Dx has a sign, and may be four times white
#else
typedef ushort pixel;
typedef int wide;
#endif

//  1  2  1
//  0  0  0
// -1 -2 -1
kernel void sobel_dx(global const pixel *in, global wide *dx, uint width, uint height) {
    uint x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    // Beyond the border, the edge pixel repeats.
    uint left = max(x, 1u) - 1, right = min(x + 1, width - 1);
    global const pixel *above = in + (max(y, 1u) - 1) * width;
    global const pixel *below = in + min(y + 1, height - 1) * width;
    dx[y * width + x] =
        (above[left] + 2 * above[x] + above[right]) - (below[left] + 2 * below[x] + below[right]);
}

// min(maxval, round(sqrt(dx * dx + dy * dy))), with the same answer on every device.
//
// OpenCL lets sqrt be wrong by 3 units in the last place. Below 256 that never changes the rounded
// result. With 16 bits it can, so integers check the guess: r is right exactly when the excess
// dx^2 + dy^2 - r^2 lies in (-r, r].
int magnitude(float dx, float dy, uint maxval) {
    int r = convert_int(sqrt(dx * dx + dy * dy) + 0.5f);
    if (PIXEL_BITS > 8) {
        long excess = (long)dx * (long)dx + (long)dy * (long)dy - (long)r * r;
        r = excess > r ? r + 1 : excess <= -r && r > 0 ? r - 1 : r;
    }
    return min(r, (int)maxval);
}

// -1  0  1
// -2  0  2
// -1  0  1
kernel void sobel_magnitude(global const pixel *in, global const wide *dx, global pixel *out,
                            uint width, uint height, uint maxval) {
    uint x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    uint left = max(x, 1u) - 1, right = min(x + 1, width - 1);
    global const pixel *above = in + (max(y, 1u) - 1) * width;
    global const pixel *row = in + y * width;
    global const pixel *below = in + min(y + 1, height - 1) * width;
    int dy = (above[right] + 2 * row[right] + below[right]) -
             (above[left] + 2 * row[left] + below[left]);
    out[y * width + x] = magnitude(dx[y * width + x], dy, maxval);
}
