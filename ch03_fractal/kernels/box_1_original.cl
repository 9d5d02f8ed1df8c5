// The slides' design ("Dimensiune fractala"): binarise the image into a mask with a byte a pixel,
// then count the boxes of each size. The host defines PIXEL as uchar or ushort, and rounds each
// range's width up to whole work-groups.

// One work-item a pixel. The foreground is the light pixels, or if `dark` is 1, the others.
kernel void binarise(global const PIXEL *image, uint width, uint threshold, uint dark,
                     global uchar *mask) {
    size_t x = get_global_id(0), y = get_global_id(1);
    if (x < width)
        mask[y * width + x] = (image[y * width + x] >= threshold) != dark;
}

// One work-item a box, and one launch a size. A box that lies past the mask is not hit. Thousands
// of work-items add to one counter, so they must do it atomically.
kernel void count_boxes(global const uchar *mask, uint width, uint height, uint side,
                        global uint *counts, uint slot) {
    ulong left = get_global_id(0) * (ulong)side, top = get_global_id(1) * (ulong)side;
    bool hit = false;
    for (ulong y = top; y < top + side && y < height && !hit; y++)
        for (ulong x = left; x < left + side && x < width && !hit; x++)
            hit = mask[y * width + x];
    if (hit)
        atomic_inc(&counts[slot]);
}
