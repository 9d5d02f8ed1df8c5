// Idea: a separable filter. The weights are the column 1 2 1 times the row 1 2 1. So one kernel
// sums along the rows into `partial`, and a second sums those down the columns. A K x K filter
// takes 2K reads instead of K^2; but it adds a pass through memory, which at K = 3 may cost more
// than that saves. The next step keeps the idea and drops that pass.
// Launch: a work-item for each pixel. pixel.h lists the arguments and macros.
#include "pixel.h"

kernel void gauss_rows(global const pixel *in, global wide *partial, uint width, uint height) {
    size_t x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    global const pixel *row = in + y * width;
    partial[y * width + x] = row[before(x)] + 2 * row[x] + row[after(x, width)];
}

kernel void gauss_columns(global const wide *partial, global pixel *out, uint width, uint height) {
    size_t x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    size_t above = before(y), below = after(y, height);
    int sum = partial[above * width + x] + 2 * partial[y * width + x] + partial[below * width + x];
    out[y * width + x] = (sum + 8) / 16;
}
