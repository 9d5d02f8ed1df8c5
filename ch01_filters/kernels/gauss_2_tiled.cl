// Idea: local memory. Nine items want each pixel, so a work-group first copies its part of the
// image into memory of its own (tile.h). After a barrier, each item reads its nine from there.
// Launch: blocks of 1 x 1 pixels. pixel.h lists the arguments and macros.
#include "pixel.h"
#include "tile.h"

kernel void gauss(global const pixel *in, global pixel *out, uint width, uint height, uint pitch,
                  uint maxval) {
    local pixel tile[TILE_HEIGHT][TILE_WIDTH];
    load_tile(tile, in, width, height, pitch);
    size_t x = get_global_id(0), y = get_global_id(1), i = get_local_id(0), j = get_local_id(1);
    if (x >= width || y >= height)
        return;

    // clang-format off
    int sum =     tile[j    ][i] + 2 * tile[j    ][i + 1] +     tile[j    ][i + 2]
            + 2 * tile[j + 1][i] + 4 * tile[j + 1][i + 1] + 2 * tile[j + 1][i + 2]
            +     tile[j + 2][i] + 2 * tile[j + 2][i + 1] +     tile[j + 2][i + 2];
    // clang-format on
    out[y * pitch + x] = (sum + 8) / 16;
}
