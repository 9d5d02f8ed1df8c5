// Finds where the foreground of a mask of bytes lies, which the default sizes depend on. It is no
// step: the tool launches it after `binarise` for every step with such a mask.
#include "figure.h"

// One work-item a row. The host adds up the rows to get the bounding box and the centroid.
kernel void survey(global const uchar *mask, uint width, uint height, global Row *rows) {
    size_t y = get_global_id(0);
    if (y >= height)
        return;
    Row row = {.left = UINT_MAX};
    for (uint x = 0; x < width; x++) {
        uint here = mask[y * width + x];
        row.count += here;
        row.sum_x += here * x;
        row.left = min(row.left, here ? x : UINT_MAX);
        row.right = max(row.right, here * x);
    }
    rows[y] = row;
}
