// Idea: whole cache lines, as in the Gauss step of this name: 16 words at a time, from any address.
// Launch: blocks of 64 bytes x ITEM_HEIGHT rows. pixel.h lists the arguments and macros.
#include "pixel.h"

typedef uint16 words;
typedef uint16 __attribute__((aligned(1))) stored_words; // it may start at any byte
#define WIDE(name) name##16
#define EARLIER(first, w) (uint16)(first, (w).s0123, (w).s456789ab, (w).scde)
#define LATER(w, last) (uint16)((w).s123, (w).s456789ab, (w).scdef, last)
#include "blocks.h"
#include "magnitude.h"

// From here on, the text is that of `words`.
#define BIAS (4u << PIXEL_BITS)

typedef struct {
    words sum, difference; // the weights 1 2 1 and -1 0 1 along a row
} Half;

typedef struct {
    Half even, odd;
} Row;

INLINE Row read_row(global const pixel *row, uint x, uint width, bool whole) {
    Spread p = load_block(row, x, width, whole);
    return (Row){{p.left + 2 * p.even + p.odd, p.odd - p.left},
                 {p.even + 2 * p.odd + p.right, p.right - p.even}};
}

// A whole number in the low bits of the float 2^23 is added to it, so this converts and unbiases.
INLINE words length_of(words dx, words dy, uint maxval) {
    const uint bits = as_uint(0x1p23f);
    return WIDE(as_uint)(WIDE(magnitude)(WIDE(as_float)(dx | bits) - (0x1p23f + BIAS),
                                         WIDE(as_float)(dy | bits) - (0x1p23f + BIAS), maxval));
}

INLINE words edges(Half above, Half row, Half below, uint maxval) {
    words dx = above.sum - below.sum + BIAS * EACH;
    words dy = above.difference + 2 * row.difference + below.difference + BIAS * EACH;
    if (PIXEL_BITS > 8)
        return length_of(dx, dy, maxval);
    return length_of(dx & 0xFFFF, dy & 0xFFFF, maxval) | length_of(dx >> 16, dy >> 16, maxval)
                                                             << 16;
}

INLINE void find_edges(global const pixel *in, global pixel *out, uint width, uint height,
                       size_t pitch, uint maxval, uint x, uint top, bool whole) {
    Row above = read_row(in + before(top) * pitch, x, width, whole);
    Row row = read_row(in + top * pitch, x, width, whole);
#pragma unroll
    for (uint j = 0; j < ITEM_HEIGHT; j++) {
        uint y = top + j;
        Row below = read_row(in + after(y, height) * pitch, x, width, whole);
        if (whole || y < height)
            store_block(edges(above.even, row.even, below.even, maxval),
                        edges(above.odd, row.odd, below.odd, maxval), out + y * pitch, x, width,
                        whole);
        above = row;
        row = below;
    }
}

// The two calls become two copies of the code, and the first has no tests for the image's edge.
kernel void sobel(global const pixel *restrict in, global pixel *restrict out, uint width,
                  uint height, uint pitch, uint maxval) {
    size_t x = get_global_id(0) * ITEM_WIDTH, top = get_global_id(1) * ITEM_HEIGHT;
    if (x + ITEM_WIDTH <= width && top + ITEM_HEIGHT <= height)
        find_edges(in, out, width, height, pitch, maxval, x, top, true);
    else if (x < width && top < height)
        find_edges(in, out, width, height, pitch, maxval, x, top, false);
}
