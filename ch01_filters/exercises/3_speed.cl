// replaces: sobel vectors
//
// Task, 90 minutes: write Sobel's filter for a block of pixels, and come near the solution's time.
//   1. Make it right with two plain loops. ../reference.c has the masks. Note the time.
//   2. Work on 16 pixels at once: load16() and store16() of vectors.h mind the border.
//   3. Read each row once: keep what the rows above have given in variables.
//
// One work-item is given 16 x ITEM_HEIGHT pixels from (x, top) on; the image may end within them.
// magnitude(dx, dy, maxval) turns two floats into the result, and magnitude16() two float16 into an
// int16. ../kernels/include/pixel.h lists the arguments.
#include "pixel.h"

#include "magnitude.h"
#include "vectors.h"

kernel void sobel(global const pixel *in, global pixel *out, uint width, uint height, uint maxval) {
    size_t x = get_global_id(0) * 16, top = get_global_id(1) * ITEM_HEIGHT;
    if (x >= width || top >= height)
        return;
    // TODO
}
