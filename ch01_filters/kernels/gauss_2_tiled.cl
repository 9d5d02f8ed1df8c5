// Idea: tiling in local memory. Nine work-items want each pixel, so a work-group first copies its
// part of the image into memory of its own, with a rim of one pixel round it: the halo. After a
// barrier, each item reads its nine from there.
//
//   h h h h h h      the item with local id (x, y) owns tile[y + 1][x + 1]
//   h . . . . h
//   h . . . . h      there are more cells than items, so some items fetch two
//   h h h h h h
//
// Launch: a work-item for each pixel. pixel.h lists the arguments and macros.
#include "pixel.h"

#define TILE_WIDTH (GROUP_WIDTH + 2)
#define TILE_HEIGHT (GROUP_HEIGHT + 2)

kernel void gauss(global const pixel *in, global pixel *out, uint width, uint height) {
    local pixel tile[TILE_HEIGHT][TILE_WIDTH];
    uint left = get_group_id(0) * GROUP_WIDTH, top = get_group_id(1) * GROUP_HEIGHT;
    uint item = get_local_id(1) * GROUP_WIDTH + get_local_id(0);
    for (uint cell = item; cell < TILE_WIDTH * TILE_HEIGHT; cell += GROUP_WIDTH * GROUP_HEIGHT) {
        uint i = cell % TILE_WIDTH, j = cell / TILE_WIDTH;
        size_t x = min(before(left + i), width - 1), y = min(before(top + j), height - 1);
        tile[j][i] = in[y * width + x];
    }
    barrier(CLK_LOCAL_MEM_FENCE); // it waits for all items, so the bounds check comes after it

    size_t x = get_global_id(0), y = get_global_id(1), i = get_local_id(0), j = get_local_id(1);
    if (x >= width || y >= height)
        return;

    // clang-format off
    int sum =     tile[j    ][i] + 2 * tile[j    ][i + 1] +     tile[j    ][i + 2]
            + 2 * tile[j + 1][i] + 4 * tile[j + 1][i + 1] + 2 * tile[j + 1][i + 2]
            +     tile[j + 2][i] + 2 * tile[j + 2][i + 1] +     tile[j + 2][i + 2];
    // clang-format on
    out[y * width + x] = (sum + 8) / 16;
}
