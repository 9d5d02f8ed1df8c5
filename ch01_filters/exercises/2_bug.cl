// replaces: gauss tiled
//
// Task, 20 minutes: find the bug. Every index here is right, and one line mends it. Why does the
// checker's smallest case fail, although it has so few pixels?
//
// One work-item is given one pixel (x, y), which may lie outside the image. Its work-group has
// GROUP_WIDTH x GROUP_HEIGHT items. They copy their pixels, with a rim of one pixel, into a tile
// that they share. ../kernels/include/pixel.h lists the arguments.
#include "pixel.h"

kernel void gauss(global const pixel *in, global pixel *out, uint width, uint height) {
    local pixel tile[GROUP_HEIGHT + 2][GROUP_WIDTH + 2];
    uint i = get_local_id(0), left = get_group_id(0) * GROUP_WIDTH;
    uint j = get_local_id(1), top = get_group_id(1) * GROUP_HEIGHT;

    for (uint row = j; row < GROUP_HEIGHT + 2; row += GROUP_HEIGHT) {
        size_t y = min(before(top + row), height - 1);
        for (uint column = i; column < GROUP_WIDTH + 2; column += GROUP_WIDTH)
            tile[row][column] = in[y * width + min(before(left + column), width - 1)];
    }

    int sum = 8;
    for (uint row = 0; row < 3; row++)
        sum += (row == 1 ? 2 : 1) *
               (tile[j + row][i] + 2 * tile[j + row][i + 1] + tile[j + row][i + 2]);
    if (left + i < width && top + j < height)
        out[(size_t)(top + j) * width + left + i] = sum / 16;
}
