// Sobel on the blocks of words.h or lines.h.
#include "magnitude.h"
DEFINE_MAGNITUDE(4)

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

INLINE words combine(Half above, Half row, Half below, uint maxval) {
    words dx = above.sum - below.sum + BIAS * EACH;
    words dy = above.difference + 2 * row.difference + below.difference + BIAS * EACH;
    if (PIXEL_BITS > 8)
        return length_of(dx, dy, maxval);
    return length_of(dx & 0xFFFF, dy & 0xFFFF, maxval) | length_of(dx >> 16, dy >> 16, maxval)
                                                             << 16;
}

#define FILTER sobel
#include "stencil.h"
