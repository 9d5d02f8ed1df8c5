// Idea: `convolution` for a GPU. A line stays in the registers from one chirp to the other, so a
// prime axis takes one pass through memory. bluestein.h explains the method.
//
// The padded line has 2 * LENGTH points. Its second half is zero on the way in, and is not wanted
// on the way out. So its first stage of radix 2 and its inverse's last are pruned to one product:
//
//   even bins = FFT of x[n]           result[n] = (inverse of the even bins)[n]
//   odd bins  = FFT of x[n] * w^n               + (inverse of the odd bins)[n] / w^n
//
// Here w is exp(-pi i / LENGTH). The two FFTs travel as the pair of `slices`, and share its
// twiddles. The way back takes the radices in reverse order, and so starts with the bins where they
// lie.
//
// Launch: as `slices`, whose kernel takes all other lengths. For a line of `length` points that lie
// `stride` apart, the host sets CONVOLVES and PAIRS to 1, and LINES counts single lines.
//   chirp, response   those of bluestein.h; a float4 of `response` is two neighbouring bins
#include "dft_9_slices.cl"

#if CONVOLVES

// Multiplies each number of a pair by its own factor.
INLINE point pair_times(point a, point b) {
    return (point)(a.lo * b.lo - a.hi * b.hi, a.lo * b.hi + a.hi * b.lo);
}

// w^n for point j of the first stage's butterfly b. The second factor is a constant.
INLINE float2 odd_twiddle(uint b, const uint j) {
    return times(root(b, 2 * LENGTH), root(j, 2 * RADIX1));
}

// Both transforms are forward ones. The two conjugates make the second an inverse.
INLINE void convolve(point *x, local cell *tile, global const float4 *response, Place at) {
    stage(x, tile, 1, RADIX1, RADIX2, at, at);
    stage(x, tile, RADIX1, RADIX2, RADIX3, at, at);
    stage(x, tile, RADIX1 * RADIX2, RADIX3, RADIX4, at, at);
    const uint R = LAST_RADIX;
    EACH_BUTTERFLY(r, b, R, at) {
        butterfly(x + r * R, R);
        EACH(j, R) {
            point factors = reorder(response[b + LENGTH / R * j]);
            x[r * R + j] = conjugate_point(pair_times(x[r * R + j], factors), 1, 1);
        }
    }

    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); // all have read the tile, and `in`
    if (RADIX4 > 1)
        stage(x, tile, 1, RADIX4, RADIX3, at, at);
    if (RADIX3 > 1)
        stage(x, tile, RADIX4, RADIX3, RADIX2, at, at);
    if (RADIX2 > 1)
        stage(x, tile, RADIX4 * RADIX3, RADIX2, RADIX1, at, at);
    EACH_BUTTERFLY(r, b, RADIX1, at)
        butterfly(x + r * RADIX1, RADIX1);
}

__attribute__((reqd_work_group_size(LINES * ITEMS, 1, 1))) kernel void
convolution(global const float2 *in, global float2 *out, uint lines, uint stride, uint length,
            global const float2 *chirp, global const float4 *response, float sign, float scale) {
    local cell tile[LINES * PITCH];
    point x[POINTS] = {0};
    stride = ROWS_IN ? 1 : stride;
    Place at = place(ROWS_IN);
    uint line = get_group_id(0) * LINES + at.line;
    uint start = line_start(min(line, lines - 1), length, stride);

    // Past the line's end, its last point is read in vain. A branch would keep the loads apart.
    EACH_BUTTERFLY(r, b, RADIX1, at)
        EACH(j, RADIX1) {
            uint n = b + LENGTH / RADIX1 * j, inside = min(n, length - 1);
            float2 even = times(conjugate(in[start + stride * inside], sign), chirp[inside]);
            even *= line < lines && n < length ? 1.0f : 0.0f;
            x[r * RADIX1 + j] = reorder((point)(even, times(even, odd_twiddle(b, j))));
        }

    convolve(x, tile, response, at);

    EACH_BUTTERFLY(r, b, RADIX1, at)
        EACH(j, RADIX1) {
            uint n = b + LENGTH / RADIX1 * j;
            point both = reorder(x[r * RADIX1 + j]);
            float2 sum = conjugate(both.lo + times(both.hi, odd_twiddle(b, j)), 1);
            float2 bin = times(sum, chirp[min(n, length - 1)]) * (scale / (2 * LENGTH));
            if (line < lines && n < length)
                out[start + stride * n] = conjugate(bin, sign);
        }
}

#endif
