// The small kernels that every step of unmixing has. They work on the planes that a projection
// leaves, and reduce them part by part, without atomics, so that a sum has the same order on every
// run.
#include "planes.h"

// As in ../../passes.c.
#define PART 256 // pixels
#define SLICES 8

INLINE uint part_count(Strip strip) {
    return (strip.end + PART - 1) / PART;
}

// A work-item a candidate. The rows span a hull and the origin, and the hull lies `heights.x` from
// the origin along the first. The distance is from one face of the hull, which lies `heights.y`
// along the direction `lost`. If both those are 0, it is from the whole hull.
kernel void measure_distances(Strip strip, global const float *y, global const float *scales,
                              global const uint *list, uint count, global const float *lost,
                              float2 heights, global float *distances) {
    size_t i = get_global_id(0);
    if (i >= count)
        return;
    float scale = scales[list[i]], along = 0;
    EACH(k, 0, MATERIALS)
        along += lost[k] * y[PLANE(k) + i];
    float2 off = scale * (float2)(y[i], along) - heights;
    distances[i] = sqrt(scale * scale * y[PLANE(OUTSIDE) + i] + dot(off, off));
}

// A work-item for each part and corner. The rows are those of a simplex.
kernel void count_near(Strip strip, global const float *y, global const float *scales,
                       global const float *offsets, global uint *counts) {
    uint item = get_global_id(0), part = item / MATERIALS, k = item % MATERIALS, count = 0;
    if (part >= part_count(strip))
        return;
    for (uint i = part * PART; i < min((part + 1) * PART, strip.end); i++)
        count += (scales[i] > 0) & (scales[i] * y[PLANE(k) + i] + offsets[k] >= 0.5f);
    counts[item] = count;
}

// Least squares with all the materials: this solves R a = y by back substitution.
INLINE void fit_all(Strip strip, global const lanes *y, global const float *triangle, lanes *a) {
    EACH(k, 0, MATERIALS)
        a[k] = LANES_OF(y, k);
    EACH(back, 0, MATERIALS) {
        int j = MATERIALS - 1 - back;
        a[j] /= triangle[j * MATERIALS + j];
        EACH(i, 0, j)
            a[i] -= a[j] * triangle[j * MATERIALS + i];
    }
}

// A work-item for ITEM_HEIGHT pixels. A pixel that takes no part gets -1.
kernel void find_purity(Strip strip, global const lanes *y, global const lanes *scales,
                        global const float *triangle, global lanes *shares) {
    if (get_global_id(0) * ITEM_HEIGHT >= strip.end)
        return;
    lanes a[MATERIALS], sum = 0;
    fit_all(strip, y, triangle, a);
    EACH(k, 0, MATERIALS)
        sum += a[k] = a[k] > 0 ? a[k] : 0;
    flags takes_part = LANES_OF(scales, 0) > 0;
    lanes factor = sum > 0 ? 1 / sum : 0;
    EACH(k, 0, MATERIALS)
        LANES_OF(shares, k) = takes_part ? a[k] * factor : -1;
    LANES_OF(shares, MATERIALS) = takes_part ? sqrt(LANES_OF(y, OUTSIDE) / LANES_OF(y, WHOLE)) : -1;
}

// A work-item for each part and plane. It finds the three largest purities, or the sum of the
// residuals and their number.
kernel void summarise(Strip strip, global const float *shares, global float *summaries) {
    uint item = get_global_id(0), part = item / (MATERIALS + 1), k = item % (MATERIALS + 1);
    if (part >= part_count(strip))
        return;
    float first = 0, second = 0, third = 0;
    for (uint i = part * PART; i < min((part + 1) * PART, strip.end); i++) {
        float share = shares[PLANE(k) + i];
        if (k == MATERIALS) {
            first += share >= 0 ? share : 0;
            second += share >= 0 ? 1 : 0;
        } else if (share > third) {
            third = min(second, share);
            second = max(second, min(first, share));
            first = max(first, share);
        }
    }
    vstore3((float3)(first, second, third), item, summaries);
}

// A work-item a pixel. Bit k says that the pixel is among the purest of material k.
kernel void choose(Strip strip, global const float *restrict shares,
                   global const float *restrict least, global ulong *restrict members) {
    size_t pixel = get_global_id(0);
    if (pixel >= strip.end)
        return;
    ulong bits = 0;
    EACH(k, 0, MATERIALS)
        bits |= (ulong)(shares[PLANE(k) + pixel] >= least[k]) << k;
    members[pixel] = bits;
}

// A work-item for each pixel of the list, which becomes a member of the first material.
kernel void choose_listed(Strip strip, global const uint *list, uint count, global ulong *members) {
    if (get_global_id(0) < count)
        members[list[get_global_id(0)]] = 1;
}

// `across` work-items share the bands of a part, and add up its members for each material. Most
// parts have none of most materials, so a sum is not even written until its first member comes.
kernel void sum_members(Strip strip, global const float4 *cube, global const float *scales,
                        global const ulong *members, uint across, global float4 *sums,
                        global uint *counts) {
    uint part = get_global_id(0) / across, lane = get_global_id(0) % across,
         fours = strip.bands / 4;
    if (part >= part_count(strip))
        return;
    uint found[MATERIALS] = {0};
    for (size_t pixel = part * PART; pixel < min((part + 1) * PART, strip.end); pixel++) {
        for (ulong bits = members[pixel]; bits; bits &= bits - 1) {
            uint k = 63 - clz(bits & -bits);
            global float4 *sum = sums + ((size_t)part * MATERIALS + k) * fours;
            for (uint b = lane; b < fours; b += across)
                sum[b] = scales[pixel] * cube[pixel * fours + b] + (found[k] ? sum[b] : 0);
            found[k]++;
        }
    }
    for (uint k = lane; k < MATERIALS; k += across)
        counts[part * MATERIALS + k] = found[k];
}

// A work-item for each material and four bands, in each slice of the parts. The host adds up the
// slices, and the counts.
kernel void merge_sums(Strip strip, global const float4 *sums, global const uint *counts,
                       global float4 *totals) {
    uint fours = strip.bands / 4, slice = get_global_id(0) / (MATERIALS * fours);
    uint cell = get_global_id(0) % (MATERIALS * fours), k = cell / fours;
    if (slice >= SLICES)
        return;
    float4 total = 0, lost = 0; // Kahan's summation
    for (size_t part = slice; part < part_count(strip); part += SLICES) {
        if (counts[part * MATERIALS + k] == 0)
            continue;
        float4 term = sums[part * MATERIALS * fours + cell] - lost, before = total;
        total += term;
        lost = (total - before) - term;
    }
    totals[get_global_id(0)] = total;
}
