// replaces: gauss original
//
// Task, 10 minutes: blur the image. The weights are 1 2 1 / 2 4 2 / 1 2 1, the result is
// (sum + 8) / 16, and beyond the border the edge pixel repeats. So far this only copies.
//
// One work-item is given one pixel (x, y), which may lie outside the image.
// ../kernels/include/pixel.h lists the arguments, and has before() and after() for the neighbours
// of a row or a column.
#include "pixel.h"

kernel void gauss(global const pixel *in, global pixel *out, uint width, uint height) {
    size_t x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height) {
        int sum = 16 * in[y * width + x]; // TODO: the nine pixels, each times its weight
        out[y * width + x] = (sum + 8) / 16;
    }
}
