// Where the lines of a pass lie. A pass transforms each of `lines` lines of `length` points in one
// trip through memory, along any axis, with no transpose.
//
// Usually a line is a whole row or column, and `span` and `stride` are both the distance between
// its points: 1 for a row, the width for a column. The bins then replace the points, so `in` and
// `out` may be one buffer. A longer axis takes several passes. Each is a Stockham stage whose radix
// is `length`: it reads points `span` apart, twiddles the bins, and writes them `stride` apart.
// `stride` is the axis's own, times the lengths of the earlier passes.
#include "butterfly.h"

// As conjugate(), and times `scale`.
INLINE point conjugate_point(point a, float sign, float scale) {
    return times_halves(a, scale, -sign * scale);
}

// The first point of a line whose points lie `step` apart: `span` in `in`, and `stride` in `out`.
INLINE uint line_start(uint line, uint length, uint step) {
    return line / step * step * length + line % step;
}

INLINE float2 line_twiddle(uint line, uint bin, uint length, uint span, uint stride) {
    return root(line % span / stride * bin, span / stride * length);
}
