// Idea: a separable filter. The weights are the column 1 2 1 times the row 1 2 1. So one kernel
// sums along the rows into `partial`, and a second sums those down the columns. A K x K filter
// takes 2K reads instead of K^2; but it adds a pass through memory, which at K = 3 may cost more
// than that saves. The next step keeps the idea and drops that pass.
// Launch: blocks of 1 x 1 pixels. pixel.h lists the arguments and macros.
#include "pixel.h"

kernel void gauss_rows(global const pixel *in, global pixel *out, uint width, uint height,
                       uint pitch, uint maxval, global wide *partial) {
    size_t x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    global const pixel *row = in + y * pitch;
    partial[y * pitch + x] = row[before(x)] + 2 * row[x] + row[after(x, width)];
}

kernel void gauss_columns(global const pixel *in, global pixel *out, uint width, uint height,
                          uint pitch, uint maxval, global const wide *partial) {
    size_t x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    size_t above = before(y), below = after(y, height);
    int sum = partial[above * pitch + x] + 2 * partial[y * pitch + x] + partial[below * pitch + x];
    out[y * pitch + x] = (sum + 8) / 16;
}
