// Idea: cache blocking. A plane of a volume fits in a core's cache, so one work-item transforms its
// columns and then its rows, which are still there. Three axes then take two passes through memory.
//
// Launch: work-groups of one work-item, for one plane. The tables ending in _x are those of
// `prefetch` for the width, and those in _y for the height.
//   tile   room for blocks * height points, and for `width` points
#include "dft_11_prefetch.cl"

kernel void planes(global const ulong *in, global ulong *out, uint width, uint height, uint blocks,
                   global const uint *radices_x, global const float *roots_x,
                   global const uint *order_x, global const uint *radices_y,
                   global const float *roots_y, global const uint *order_y, local point *tile,
                   float sign, float scale) {
    size_t plane = get_global_id(0) * width * height;
    in += plane, out += plane;
    for (uint x = 0; x < width; x += 8 * blocks) {
        Share columns = {x, min(blocks, (width - x + 7) / 8), width, height, width};
        transform_share(in, out, columns, columns, radices_y, roots_y, order_y, tile, sign, 1);
    }
    for (uint y = 0; y < height; y += 8) {
        Share rows = {y, 1, height, width, 1};
        transform_share(out, out, rows, rows, radices_x, roots_x, order_x, tile, sign, scale);
    }
}
