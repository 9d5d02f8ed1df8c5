// The mask of box_1_original.cl, with a byte a pixel, for the steps after it.
//
// Macros  PIXEL  uchar or ushort
//         GROUP  the work-items of one work-group, a power of 2, in the steps that have a tree
#include "figure.h"

// One work-item a pixel. The foreground is the light pixels, or if `dark` is 1, the others.
kernel void binarise(global const PIXEL *image, uint width, uint threshold, uint dark,
                     global uchar *mask) {
    size_t x = get_global_id(0), y = get_global_id(1);
    if (x < width)
        mask[y * width + x] = (image[y * width + x] >= threshold) != dark;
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
