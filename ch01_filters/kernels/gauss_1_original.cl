// The slides' design ("Filtre Gauss"): one kernel, run by one work-item for each pixel. It is a
// stencil: the item reads the nine pixels round its own and writes their weighted mean.
// Launch: blocks of 1 x 1 pixels. pixel.h lists the arguments and macros.
#include "pixel.h"

kernel void gauss(global const pixel *in, global pixel *out, uint width, uint height, uint pitch,
                  uint maxval) {
    size_t x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    global const pixel *above = in + (size_t)before(y) * pitch;
    global const pixel *row = in + y * pitch;
    global const pixel *below = in + (size_t)after(y, height) * pitch;
    uint left = before(x), right = after(x, width);

    // clang-format off
    int sum =     above[left] + 2 * above[x] +     above[right]
            + 2 *   row[left] + 4 *   row[x] + 2 *   row[right]
            +     below[left] + 2 * below[x] +     below[right];
    // clang-format on
    out[y * pitch + x] = (sum + 8) / 16;
}
