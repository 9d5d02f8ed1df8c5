// Gauss on the blocks of words.h or lines.h.
typedef struct {
    words even, odd; // the weights 1 2 1 along a row
} Row;

INLINE Row read_row(global const pixel *row, uint x, uint width, bool whole) {
    Spread p = load_block(row, x, width, whole);
    words middle = p.even + p.odd;
    return (Row){p.left + p.even + middle, middle + p.odd + p.right};
}

INLINE words combine(words above, words row, words below, uint maxval) {
    return (above + 2 * row + below + 8 * EACH) >> 4 & SPREAD;
}

#define FILTER gauss
#include "stencil.h"
