// Idea: Hermitian symmetry. The bins of real data come in pairs, X[-k] = conjugate(X[k]), so half
// of a complex transform's work is wasted on them. Instead we read each two neighbours of a row as
// one point, z[n] = x[2n] + i x[2n + 1], and transform rows of half the width. The symmetry then
// separates Z into the transforms of the even and of the odd columns, and one butterfly joins
// those:
//
//   even = (Z[k] + conjugate(Z[-k])) / 2        X[k]             = even + w * odd
//   odd  = (Z[k] - conjugate(Z[-k])) / 2i       X[k + width / 2] = even - w * odd
//
// Here w is exp(-2 pi i k / width), and -k runs backwards along every axis.
//
// Launch: a 2D range of work-groups of one work-item. Each takes SHARE points of one of the
// height * depth rows of Z, eight at a time. `width` is that of the real data, and is even.
// Z itself comes from the kernels of the steps before.
#include "dft_13_convolution.cl"

#include "row_runs.h"

#define SHARE 4096u

typedef struct {
    point lower, upper; // X[k] and X[k + width / 2]
} Bins;

INLINE Bins separate(point z, point opposite, point w) {
    point a = 0.5f * z, b = 0.5f * conjugated(opposite);
    point even = a + b, odd = lane_times(times_i(b - a), w);
    return (Bins){even + odd, even - odd};
}

INLINE uint opposite_row(uint row, uint height, uint depth) {
    return negative(row / height, depth) * height + negative(row % height, height);
}

// The w of the points 0 to 7. Times that of point k, they are those of the points k to k + 7.
APART point first_roots(uint width) {
    float2 w[8];
    for (uint lane = 0; lane < 8; lane++)
        w[lane] = root(lane, width);
    return to_point(vload16(0, (float *)w), -1);
}

kernel void unpack(global const ulong *in, global ulong *out, uint width, uint height, uint depth) {
    uint first = get_global_id(0) * SHARE, row = get_global_id(1), length = width / 2;
    uint end = min(first + SHARE, length), other = opposite_row(row, height, depth);
    point roots = first_roots(width);
    for (uint k = first; k < end; k += 8) {
        Run run = {k, end - k, length};
        Bins bins = separate(load_run(in + row * length, run, false),
                             load_run(in + other * length, run, true), turn(roots, root(k, width)));
        store_run(out + row * width, run, false, bins.lower);
        store_run(out + row * width + length, run, false, bins.upper);
    }
}

// The factors of the lower bins in the vector's lower half, and those of the upper ones above.
INLINE point run_gains(global const float *by_x, Run run) {
    float2 gains[8];
    EACH(lane, 8) {
        uint k = min(run.k + lane, run.length - 1);
        gains[lane] = (float2)(by_x[k], by_x[k + run.length]);
    }
    return to_point(vload16(0, (float *)gains), -1);
}

// A filter's result is real too. So this separates the bins, multiplies them as gain.h does, and
// packs them again for an inverse of half the width. Of two opposite points, the work-item of the
// earlier one replaces both, so `in` may be `out`.
kernel void packed_gain(global const ulong *in, global ulong *out, uint width, uint height,
                        uint depth, global const float *by_x, global const float *by_y,
                        global const float *by_z, uint high) {
    uint first = get_global_id(0) * SHARE, row = get_global_id(1), length = width / 2;
    uint other = opposite_row(row, height, depth);
    if (row > other)
        return;
    uint end = min(first + SHARE, row == other ? length / 2 + 1 : length);
    point roots = first_roots(width);
    float of_row = by_y[row % height] * by_z[row / height];
    for (uint k = first; k < end; k += 8) {
        Run run = {k, end - k, length};
        point w = turn(roots, root(k, width)), gains = run_gains(by_x, run) * of_row;
        Bins bins = separate(load_run(in + row * length, run, false),
                             load_run(in + other * length, run, true), w);
        gains = 0.5f * (high ? 1 - gains : gains);
        point lower = bins.lower * (point)(gains.lo, gains.lo);
        point upper = bins.upper * (point)(gains.hi, gains.hi);
        point even = lower + upper, i_odd = times_i(lane_times(lower - upper, conjugated(w)));
        store_run(out + row * length, run, false, even + i_odd);
        store_run(out + other * length, run, true, conjugated(even - i_odd));
    }
}
