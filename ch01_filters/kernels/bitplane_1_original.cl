// The slides only name this filter ("Bitsplicing", in their conclusions). The plainest kernel for
// it has one work-item a pixel: white where bit number `bit` is set, else black.
// Launch: a work-item for each pixel. pixel.h lists the arguments and macros.
#include "pixel.h"

kernel void bitplane(global const pixel *in, global pixel *out, uint width, uint height,
                     uint maxval, uint bit) {
    size_t x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height)
        out[y * width + x] = in[y * width + x] >> bit & 1 ? maxval : 0;
}
