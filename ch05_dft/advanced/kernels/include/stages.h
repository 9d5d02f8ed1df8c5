// The kernel of `local` and `slices`; dft_8_local.cl lists its macros. The including file defines
// `point`, the `cell` of local memory, exchange(), and reorder(), which turns the order of a
// point's floats in memory into that of butterfly.h, and back.
#include "lines.h"

#define LENGTH (RADIX1 * RADIX2 * RADIX3 * RADIX4)
#define LAST_RADIX (RADIX4 > 1 ? RADIX4 : RADIX3 > 1 ? RADIX3 : RADIX2 > 1 ? RADIX2 : RADIX1)

// A work-item's line among those of its group, and its number among the items of that line.
typedef struct {
    uint line, item;
} Place;

// For coalescing, adjacent work-items go along a row, but across columns.
//
//   rows   0 1 2 3 0 1 2 3      columns   0 1
//          4 5 6 7 4 5 6 7                2 3
INLINE Place place(const bool rows) {
    uint id = get_local_id(0);
    return rows ? (Place){id / ITEMS, id % ITEMS} : (Place){id % LINES, id / LINES};
}

// Where point i of a line lies in local memory. The first stage writes RADIX1 apart; if that is
// even, a gap after every RADIX1 points keeps those writes in different banks.
INLINE uint slot(Place at, uint i) {
    i += RADIX1 % 2 ? 0 : i / RADIX1;
    return ROWS_OUT ? at.line * PITCH + i : i * LINES + at.line;
}

// A stage of radix R has LENGTH / R butterflies a line, dealt to the work-items in turn. In its
// round r, a work-item has butterfly b, with the points x[r * R] to x[r * R + R - 1].
// clang-format off
#define EACH_BUTTERFLY(r, b, R, at)                                                                \
    UNROLL for (uint r = 0, (b) = (at).item; ITEMS * (r) < LENGTH / (R); (r)++, (b) += ITEMS)      \
        if (LENGTH / (R) % ITEMS == 0 || (b) < LENGTH / (R))
// clang-format on

// Hands the results of a stage of radix R to the work-items that need them for radix NEXT. It must
// also fence global memory, since a work-item's bins may replace the points that another has read.
INLINE void exchange(point *x, local cell *tile, const uint done, const uint R, const uint NEXT,
                     Place from, Place to);

// Turns x[k] by root(p * k, n). Computing that is quicker than fetching it. Two of the roots come
// from the series and the others are their products, few enough to keep the error small.
INLINE void twiddle(point *x, const uint R, uint p, const uint n) {
    float2 w[MAX_RADIX];
    EACH(i, R - 1) {
        const uint k = 1 + i, step = k % 4 ? 1 : 4;
        w[k] = k == step ? root(p * k, n) : times(w[k - step], w[step]);
        x[k] = turn(x[k], w[k]);
    }
}

// Any stage but the last.
INLINE void stage(point *x, local cell *tile, const uint done, const uint R, const uint NEXT,
                  Place from, Place to) {
    if (NEXT == 1)
        return;
    EACH_BUTTERFLY(r, b, R, from) {
        butterfly(x + r * R, R);
        twiddle(x + r * R, R, b / done, LENGTH / done);
    }
    exchange(x, tile, done, R, NEXT, from, to);
}

__attribute__((reqd_work_group_size(LINES * ITEMS, 1, 1))) kernel void
pass(global const point *in, global point *out, uint lines, uint span, uint stride, float sign,
     float scale) {
    local cell tile[LINES * PITCH];
    point x[POINTS] = {0};
    span = ROWS_IN ? 1 : span; // as they were, but now the compiler knows
    stride = LAST ? span : ROWS_OUT ? 1 : stride;
    // Rows go from the last to the first, so the next pass starts on what the cache still holds.
    uint group = ROWS_IN ? get_num_groups(0) - 1 - get_group_id(0) : get_group_id(0);
    Place reader = place(ROWS_IN), writer = place(ROWS_OUT);

    uint line = group * LINES + reader.line;
    if (line < lines) {
        in += line_start(line, LENGTH, span);
        EACH_BUTTERFLY(r, b, RADIX1, reader)
            EACH(j, RADIX1)
                x[r * RADIX1 + j] =
                    conjugate_point(reorder(in[span * (b + LENGTH / RADIX1 * j)]), sign, 1);
    }

    stage(x, tile, 1, RADIX1, RADIX2, reader, writer);
    stage(x, tile, RADIX1, RADIX2, RADIX3, writer, writer);
    stage(x, tile, RADIX1 * RADIX2, RADIX3, RADIX4, writer, writer);

    const uint R = LAST_RADIX;
    line = group * LINES + writer.line;
    if (line < lines) {
        out += line_start(line, LENGTH, stride);
        EACH_BUTTERFLY(r, b, R, writer) {
            butterfly(x + r * R, R);
            EACH(j, R) {
                uint k = b + LENGTH / R * j;
                point bin = x[r * R + j];
                if (!LAST)
                    bin = turn(bin, line_twiddle(line, k, LENGTH, span, stride));
                out[stride * k] = reorder(conjugate_point(bin, sign, scale));
            }
        }
    }
}
