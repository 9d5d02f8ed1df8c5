// Idea: mixed precision. A tensor core multiplies small matrices many times as fast as the float
// units, but takes only 16-bit floats (`half`), with 11 significant bits and a range up to 65,504.
// Three measures earn a float's accuracy back:
//
//   scaling       a power of 2 brings each spectrum into the range of a half, which is exact
//   splitting     x = high + low in two halves, so x * s is three products; low * low is too small
//                 to matter
//   accumulation  a tensor core truncates its sums, and that bias would grow with the bands. So it
//                 adds only 16 bands, and the float units, which round, add up those sums
//
// A projection then depends only on its pixel and its skewer, so equal pixels still tie exactly.
//
// Launch: split_skewers once; split_pixels and project for each slab of `pixels` pixels from
// `first` on; then merge. In project a warp, which is 32 work-items along the first dimension,
// takes a block of skewers, and each row of the range takes its share of the blocks of pixels. An
// item keeps ITEM_WIDTH skewers by ITEM_HEIGHT pixels. mma.h has the fragments, and skewers.h the
// arguments.
#include "mma.h"
#include "skewers.h"

// The fragments of a block, for each 16 bands.
#define SKEWER_FRAGMENTS ITEM_WIDTH
#define PIXEL_FRAGMENTS (ITEM_HEIGHT / 2)

// Stores four bands of a pixel or a skewer. A warp later reads its block from start to end.
void split(global Fragment *all, uint block_fragments, Strip strip, uint vector, uint band,
           float4 values) {
    ushort8 halves;
    vstore_half4_rte(values, HIGH, (half *)&halves);
    vstore_half4_rte(values - vload_half4(HIGH, (half *)&halves), LOW, (half *)&halves);
    size_t block = vector / 8 / block_fragments, step = block * (strip.bands / 16) + band / 16;
    all[step * block_fragments + vector / 8 % block_fragments]
        .lanes[vector % 8 * 4 + band / 4 % 4] = as_uint4(halves);
}

// Four work-items a skewer. Its Gaussian components need no scaling.
kernel void split_skewers(Strip strip, global const float *skewers, uint count,
                          global Fragment *fragments) {
    uint skewer = get_global_id(0) / 4;
    for (uint band = get_global_id(0) % 4 * 4; skewer < count && band < strip.bands; band += 16) {
        global const float *at = skewers + skewer_index(strip, skewer, band);
        split(fragments, SKEWER_FRAGMENTS, strip, skewer, band,
              (float4)(at[0], at[PANEL], at[2 * PANEL], at[3 * PANEL]));
    }
}

// Four work-items a pixel. Past the strip's end the last pixel is repeated, and loses the tie.
kernel void split_pixels(Strip strip, global const float4 *cube, uint first, uint pixels,
                         global Fragment *fragments, global float *scales) {
    uint pixel = get_global_id(0) / 4, quarter = get_global_id(0) % 4;
    if (pixel >= pixels)
        return;
    cube += (size_t)min(first + pixel, strip.end - 1) * (strip.bands / 4);
    float4 most = 0x1p-100f; // so that the scale and its inverse are both floats
    for (uint i = 0; i < strip.bands / 4; i++)
        most = fmax(most, fabs(cube[i]));
    int exponent = ilogb(fmax(fmax(most.x, most.y), fmax(most.z, most.w))) - 14;
    float factor = ldexp(1.0f, -exponent);
    for (uint i = quarter; i < strip.bands / 4; i += 4)
        split(fragments, PIXEL_FRAGMENTS, strip, pixel, 4 * i, cube[i] * factor);
    if (quarter == 0)
        scales[pixel] = ldexp(1.0f, exponent);
}

// Adds 16 bands to all the sums. The small products come first, so that they are not truncated.
INLINE void multiply(float4 sums[PIXEL_FRAGMENTS][SKEWER_FRAGMENTS / 2],
                     global const Fragment *skewers, global const Fragment *pixels, uint lane) {
    EACH(p, PIXEL_FRAGMENTS) {
        EACH(s, SKEWER_FRAGMENTS / 2) {
            float4 sum = mma(skewers + 2 * s, LOW, pixels + p, HIGH, 0, lane);
            sum = mma(skewers + 2 * s, HIGH, pixels + p, LOW, sum, lane);
            sums[p][s] += mma(skewers + 2 * s, HIGH, pixels + p, HIGH, sum, lane);
        }
    }
}

// Four lanes have the same skewers and different pixels, so each row of the range has four parts.
kernel __attribute__((reqd_work_group_size(GROUP_WIDTH, GROUP_HEIGHT, 1))) void
project(Strip strip, global const Fragment *restrict skewer_fragments, uint count,
        global const Fragment *restrict pixel_fragments, global const float2 *restrict scales,
        uint first, uint pixels, global Extremes *restrict parts) {
    uint lane = get_global_id(0) % 32, steps = strip.bands / 16;
    size_t own_block = get_global_id(0) / 32, skewer = own_block * SKEWER_FRAGMENTS * 8 + lane / 4;
    if (skewer >= count)
        return;
    skewer_fragments += own_block * steps * SKEWER_FRAGMENTS;
    parts += (get_global_id(1) * 4 + lane % 4) * count + skewer;
    Extremes found[SKEWER_FRAGMENTS];
    EACH(s, SKEWER_FRAGMENTS)
        found[s] = first == 0 ? NO_EXTREMES : parts[8 * s];

    for (uint block = get_global_id(1); block < pixels / (PIXEL_FRAGMENTS * 8);
         block += get_global_size(1)) {
        float4 sums[PIXEL_FRAGMENTS][SKEWER_FRAGMENTS / 2] = {{0}};
        for (uint step = 0; step < steps; step++)
            multiply(sums, skewer_fragments + step * SKEWER_FRAGMENTS,
                     pixel_fragments + ((size_t)block * steps + step) * PIXEL_FRAGMENTS, lane);
        EACH(p, PIXEL_FRAGMENTS) {
            uint pixel = (block * PIXEL_FRAGMENTS + p) * 8 + lane % 4 * 2;
            EACH(s, SKEWER_FRAGMENTS / 2) {
                float4 projections = sums[p][s] * scales[pixel / 2].xyxy;
                consider(&found[2 * s], projections.x, first + pixel);
                consider(&found[2 * s], projections.y, first + pixel + 1);
                consider(&found[2 * s + 1], projections.z, first + pixel);
                consider(&found[2 * s + 1], projections.w, first + pixel + 1);
            }
        }
    }
    EACH(s, SKEWER_FRAGMENTS)
        parts[8 * s] = found[s];
}

// One work-item a skewer.
kernel void merge(Strip strip, uint count, global Extremes *parts, uint part_count) {
    uint skewer = get_global_id(0);
    if (skewer >= count)
        return;
    Extremes all = parts[skewer];
    for (size_t part = 1; part < part_count; part++)
        all = merged(all, parts[part * count + skewer]);
    parts[skewer] = all;
}
