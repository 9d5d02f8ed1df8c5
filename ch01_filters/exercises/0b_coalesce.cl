// replaces: bitplane original
// goal: bitplane sectors_per_request <= 2
//
// Task, 5 minutes: this is right already, but a GPU would waste most of the bytes that it moves.
// See why with `make simulate KERNEL=exercises/0b_coalesce.cl`, and change one line.
//
// One work-item is given one pixel. Adjacent work-items have adjacent values of x.
#include "pixel.h"

kernel void bitplane(global const pixel *in, global pixel *out, uint width, uint height,
                     uint maxval, uint bit) {
    size_t x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    size_t i = x * height + y; // every pixel is some work-item's
    out[i] = in[i] >> bit & 1 ? maxval : 0;
}
