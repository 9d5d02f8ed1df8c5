// The slides' design ("Dimensiune fractala"): binarise the image (bytes.h), then count the boxes of
// each size, one work-item a box. Thousands of items add to one counter, so they must do it
// atomically, and they wait for each other there.
// Launch: once a size, over the columns and rows of boxes. figure.h lists the macros.
#include "bytes.h"

kernel void count_boxes(global const uchar *mask, uint width, uint height, uint side,
                        global uint *counts, uint slot) {
    if (box_is_hit(mask, width, height, side, get_global_id(0), get_global_id(1)))
        atomic_inc(&counts[slot]);
}
