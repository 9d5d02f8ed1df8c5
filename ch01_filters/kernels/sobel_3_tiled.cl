// Idea: tiling, as in the Gauss step of this name. The work-group fetches each pixel once, and
// after a barrier its items read their neighbours from the tile.
// Launch: blocks of 1 x 1 pixels. pixel.h lists the arguments and macros.
#include "pixel.h"

#include "magnitude.h"
#include "tile.h"

kernel void sobel(global const pixel *in, global pixel *out, uint width, uint height, uint pitch,
                  uint maxval) {
    local pixel tile[TILE_HEIGHT][TILE_WIDTH];
    load_tile(tile, in, width, height, pitch); // it ends with the barrier
    size_t x = get_global_id(0), y = get_global_id(1), i = get_local_id(0), j = get_local_id(1);
    if (x >= width || y >= height)
        return;

    int falling = tile[j][i] - tile[j + 2][i + 2], rising = tile[j][i + 2] - tile[j + 2][i];
    int dx = falling + rising + 2 * (tile[j][i + 1] - tile[j + 2][i + 1]);
    int dy = rising - falling + 2 * (tile[j + 1][i + 2] - tile[j + 1][i]);
    out[y * pitch + x] = magnitude(dx, dy, maxval);
}
