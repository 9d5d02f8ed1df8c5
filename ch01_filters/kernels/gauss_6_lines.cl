// Idea: whole cache lines. A CPU moves memory in lines of 64 bytes, and its widest registers hold
// as much. So this is the step before on uint16 instead of uint4. A CPU can load those from any
// address, so the rows need no padding and the kernel works on the host's own arrays. A work-group
// runs as a loop on one core, which here sweeps along a few rows, as a prefetcher expects.
// Launch: blocks of 64 bytes x ITEM_HEIGHT rows. pixel.h lists the arguments and macros.
#include "pixel.h"

typedef uint16 words;
typedef uint16 __attribute__((aligned(1))) stored_words; // it may start at any byte
#define EARLIER(first, w) (uint16)(first, (w).s0123, (w).s456789ab, (w).scde)
#define LATER(w, last) (uint16)((w).s123, (w).s456789ab, (w).scdef, last)
#include "blocks.h"

// From here on, the text is that of `words`.
typedef struct {
    words even, odd;
} Sums;

// The weights 1 2 1 along a row.
INLINE Sums row_sums(global const pixel *row, uint x, uint width, bool whole) {
    Spread p = load_block(row, x, width, whole);
    words middle = p.even + p.odd;
    return (Sums){p.left + p.even + middle, middle + p.odd + p.right};
}

INLINE words mean(words above, words row, words below) {
    return (above + 2 * row + below + 8 * EACH) >> 4 & SPREAD;
}

INLINE void blur(global const pixel *in, global pixel *out, uint width, uint height, size_t pitch,
                 uint x, uint top, bool whole) {
    Sums above = row_sums(in + before(top) * pitch, x, width, whole);
    Sums row = row_sums(in + top * pitch, x, width, whole);
#pragma unroll
    for (uint j = 0; j < ITEM_HEIGHT; j++) {
        uint y = top + j;
        Sums below = row_sums(in + after(y, height) * pitch, x, width, whole);
        if (whole || y < height)
            store_block(mean(above.even, row.even, below.even), mean(above.odd, row.odd, below.odd),
                        out + y * pitch, x, width, whole);
        above = row;
        row = below;
    }
}

// The two calls become two copies of the code, and the first has no tests for the image's edge.
kernel void gauss(global const pixel *restrict in, global pixel *restrict out, uint width,
                  uint height, uint pitch, uint maxval) {
    size_t x = get_global_id(0) * ITEM_WIDTH, top = get_global_id(1) * ITEM_HEIGHT;
    if (x + ITEM_WIDTH <= width && top + ITEM_HEIGHT <= height)
        blur(in, out, width, height, pitch, x, top, true);
    else if (x < width && top < height)
        blur(in, out, width, height, pitch, x, top, false);
}
