// The kernel `pass`, for a file that defines `point`, `cell`, reorder() and exchange().
#include "stages.h"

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
                    mirror_point(reorder(in[span * (b + LENGTH / RADIX1 * j)]), sign, 1);
    }

    stage(x, tile, 1, RADIX1, RADIX2, reader, writer);
    stage(x, tile, RADIX1, RADIX2, RADIX3, writer, writer);
    stage(x, tile, RADIX1 * RADIX2, RADIX3, RADIX4, writer, writer);

    const uint R = RADIX4 > 1 ? RADIX4 : RADIX3 > 1 ? RADIX3 : RADIX2 > 1 ? RADIX2 : RADIX1;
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
                out[stride * k] = reorder(mirror_point(bin, sign, scale));
            }
        }
    }
}
