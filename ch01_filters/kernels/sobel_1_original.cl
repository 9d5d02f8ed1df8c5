// The slides' design ("Filtre Sobel"): two kernels in turn, each with one work-item a pixel.
// The first stores Dx in `partial`. The second finds Dy and joins the two. The queue starts the
// second only when the first has ended, which is OpenCL's one way to wait for all work-items.
// Launch: blocks of 1 x 1 pixels. pixel.h lists the arguments and macros.
#include "pixel.h"

// min(maxval, round(sqrt(dx * dx + dy * dy))), with the same answer on every device.
//
// OpenCL lets sqrt be wrong by 3 units in the last place. Below 256 that never changes the rounded
// result. With 16 bits it can, so integers check the guess: r is right exactly when the excess
// dx^2 + dy^2 - r^2 lies in (-r, r].
INLINE int magnitude(float dx, float dy, uint maxval) {
    int r = convert_int(sqrt(dx * dx + dy * dy) + 0.5f);
    if (PIXEL_BITS > 8) {
        long excess = (long)dx * (long)dx + (long)dy * (long)dy - (long)r * r;
        r = excess > r ? r + 1 : excess <= -r && r > 0 ? r - 1 : r;
    }
    return min(r, (int)maxval);
}

//  1  2  1
//  0  0  0
// -1 -2 -1
kernel void sobel_dx(global const pixel *in, global pixel *out, uint width, uint height, uint pitch,
                     uint maxval, global wide *partial) {
    size_t x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    global const pixel *above = in + (size_t)before(y) * pitch;
    global const pixel *below = in + (size_t)after(y, height) * pitch;
    uint left = before(x), right = after(x, width);
    partial[y * pitch + x] =
        (above[left] + 2 * above[x] + above[right]) - (below[left] + 2 * below[x] + below[right]);
}

// -1  0  1
// -2  0  2
// -1  0  1
kernel void sobel_magnitude(global const pixel *in, global pixel *out, uint width, uint height,
                            uint pitch, uint maxval, global const wide *partial) {
    size_t x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    global const pixel *above = in + (size_t)before(y) * pitch;
    global const pixel *row = in + y * pitch;
    global const pixel *below = in + (size_t)after(y, height) * pitch;
    uint left = before(x), right = after(x, width);
    int dy = (above[right] + 2 * row[right] + below[right]) -
             (above[left] + 2 * row[left] + below[left]);
    out[y * pitch + x] = magnitude(partial[y * pitch + x], dy, maxval);
}
