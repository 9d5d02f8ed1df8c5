// Idea: `real` for a GPU. dft_14_real.cl has the algebra of Hermitian symmetry, and Z comes from
// the kernels of `bluestein`. A work-item takes a point and its opposite. Adjacent items then read
// adjacent addresses, forwards in one row and backwards in the other, and both loads are coalesced.
//
// Launch: `unpack` and `packed_gain` have a work-item for each of the points 0 to width / 4 of each
// of the height * depth rows of Z. They are built without macros, and the passes with theirs.
#ifdef RADIX1
#include "dft_16_bluestein.cl"
#else
typedef float2 point;
#include "butterfly.h"

typedef struct {
    uint k, row;
} Bin;

INLINE uint negative(uint index, uint side) {
    return index ? side - index : 0;
}

// Finds the work-item's point of Z and its opposite. Returns false for an item past the end, and
// for the later of two items that have each other's points.
INLINE bool find_pair(uint length, uint height, uint depth, Bin *own, Bin *opposite) {
    uint item = get_global_id(0), across = length / 2 + 1;
    *own = (Bin){item % across, item / across};
    *opposite = (Bin){negative(own->k, length), negative(own->row / height, depth) * height +
                                                    negative(own->row % height, height)};
    return own->row < height * depth && (own->k != opposite->k || own->row <= opposite->row);
}

// X[k] is the lower half of the result, and X[k + width / 2] the upper.
INLINE float4 separate(float2 z, float2 opposite, float2 w) {
    float2 a = 0.5f * z, b = 0.5f * conjugate(opposite, 1);
    float2 even = a + b, odd = times(times_i(b - a), w);
    return (float4)(even + odd, even - odd);
}

INLINE void store_bins(global float2 *out, uint width, Bin at, float4 bins) {
    out[at.row * width + at.k] = bins.lo;
    out[at.row * width + at.k + width / 2] = bins.hi;
}

kernel void unpack(global const float2 *in, global float2 *out, uint width, uint height,
                   uint depth) {
    uint length = width / 2;
    Bin own, other;
    if (!find_pair(length, height, depth, &own, &other))
        return;
    float2 z = in[own.row * length + own.k], opposite = in[other.row * length + other.k];
    store_bins(out, width, own, separate(z, opposite, root(own.k, width)));
    store_bins(out, width, other, separate(opposite, z, root(other.k, width)));
}

// Separates the bins, multiplies them as gain.h does, and packs them again. `in` may be `out`.
kernel void packed_gain(global const float2 *in, global float2 *out, uint width, uint height,
                        uint depth, global const float *by_x, global const float *by_y,
                        global const float *by_z, uint high) {
    uint length = width / 2;
    Bin own, other;
    if (!find_pair(length, height, depth, &own, &other))
        return;
    uint here = own.row * length + own.k, there = other.row * length + other.k;
    float2 w = root(own.k, width), gains = (float2)(by_x[own.k], by_x[own.k + length]);
    gains *= by_y[own.row % height] * by_z[own.row / height];
    float4 bins = separate(in[here], in[there], w) * 0.5f * (high ? 1 - gains : gains).xxyy;
    float2 even = bins.lo + bins.hi, i_odd = times_i(times(bins.lo - bins.hi, conjugate(w, 1)));
    out[here] = even + i_odd;
    out[there] = conjugate(even - i_odd, 1);
}
#endif
