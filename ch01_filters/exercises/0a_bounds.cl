// replaces: bitplane original
//
// Task, 5 minutes: this is right only if the work-groups fit the image exactly. Add the bounds
// check that it lacks.
//
// One work-item is given one pixel (x, y). The range is rounded up to whole work-groups, so that
// pixel may lie outside the image.
#include "pixel.h"

kernel void bitplane(global const pixel *in, global pixel *out, uint width, uint height,
                     uint maxval, uint bit) {
    size_t x = get_global_id(0), y = get_global_id(1);
    out[y * width + x] = in[y * width + x] >> bit & 1 ? maxval : 0;
}
