// The slides' design ("Dimensiune fractala"): binarise the image into a mask with a byte a pixel,
// then count the boxes of each size, one work-item a box. Thousands of items add to one counter, so
// they must do it atomically.
// Launch: `count_boxes` once a size, over the columns and rows of boxes. figure.h lists the macros.
#include "figure.h"

// One work-item a pixel. The image may be a strip, which starts at row `top` of the mask.
kernel void binarise(global const pixel *image, uint width, uint pitch, uint threshold,
                     global uchar *mask, uint top) {
    size_t x = get_global_id(0), y = get_global_id(1);
    if (x < width)
        mask[(top + y) * width + x] = is_foreground(image[y * pitch + x], threshold);
}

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

// Whether box (column, row) of the grid holds any foreground. Past the mask, none does.
bool box_is_hit(global const uchar *mask, uint width, uint height, uint side, ulong column,
                ulong row) {
    for (ulong y = row * side; y < (row + 1) * side && y < height; y++)
        for (ulong x = column * side; x < (column + 1) * side && x < width; x++)
            if (mask[y * width + x])
                return true;
    return false;
}

kernel void count_boxes(global const uchar *mask, uint width, uint height, uint side,
                        global uint *counts, uint slot) {
    if (box_is_hit(mask, width, height, side, get_global_id(0), get_global_id(1)))
        atomic_inc(&counts[slot]);
}
