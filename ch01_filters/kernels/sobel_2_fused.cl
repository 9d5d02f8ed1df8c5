// Idea: kernel fusion. Both masks use the same eight pixels, so one item finds Dx and Dy together,
// and Dx is never written to memory or read back.
// Launch: a work-item for each pixel. pixel.h lists the arguments and macros.
#include "pixel.h"

#include "magnitude.h"

kernel void sobel(global const pixel *in, global pixel *out, uint width, uint height, uint maxval) {
    size_t x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    global const pixel *above = in + (size_t)before(y) * width;
    global const pixel *row = in + y * width;
    global const pixel *below = in + (size_t)after(y, height) * width;
    uint left = before(x), right = after(x, width);
    int falling = above[left] - below[right], rising = above[right] - below[left]; // the diagonals
    int dx = falling + rising + 2 * (above[x] - below[x]);
    int dy = rising - falling + 2 * (row[right] - row[left]);
    out[y * width + x] = magnitude(dx, dy, maxval);
}
