// Idea: mixed precision. A tensor core multiplies small matrices many times as fast as the float
// units, but takes only 16-bit floats (`half`), with 11 significant bits and a range up to 65,504.
// Three measures earn a float's accuracy back:
//
//   scaling       a power of 2 brings each spectrum into the range of a half, which is exact
//   splitting     x = high + low in two halves, so x * s is three products; low * low is too small
//                 to matter
//   accumulation  a tensor core adds in floats, but truncates, and that bias grows with the bands.
//                 It adds runs of 256 bands, and the float units, which round, add up the runs
//
// A projection then depends only on its pixel and its skewer, so equal pixels still tie exactly.
//
// Launch: split_skewers once; split_pixels and project for each slab of `pixels` pixels from
// `first` on; then merge. In project, a warp is 32 work-items along the first dimension. It takes a
// block of skewers, and each row of the range takes its share of the blocks of pixels. An item
// keeps ITEM_WIDTH skewers by ITEM_HEIGHT pixels. RUNS is the number of runs: as a constant, it
// spares a lone run the registers of a second sum. mma.h has the fragments, and skewers.h the
// arguments.
#include "mma.h"
#include "skewers.h"

#define TILES (ITEM_WIDTH / 2)   // of 16 skewers, in a block
#define EIGHTS (ITEM_HEIGHT / 2) // of pixels
#define RUN 16                   // the steps of 16 bands that a tensor core adds up

// Four high halves, and then the four low ones.
uint4 split(float4 values) {
    ushort8 halves;
    vstore_half4_rte(values, HIGH, (half *)&halves);
    vstore_half4_rte(values - vload_half4(HIGH, (half *)&halves), LOW, (half *)&halves);
    return as_uint4(halves);
}

// The fragments lie in the order in which a warp reads them: by block, by step, then within those.
size_t fragment_index(Strip strip, size_t fragment, uint of_block, uint step) {
    return (fragment / of_block * (strip.bands / 16) + step) * of_block + fragment % of_block;
}

uint4 split_skewer(Strip strip, global const float *skewers, uint skewer, uint band) {
    global const float *at = skewers + skewer_index(strip, skewer, band);
    return split((float4)(at[0], at[PANEL], at[2 * PANEL], at[3 * PANEL]));
}

// A warp for each 16 skewers. Their Gaussian components need no scaling.
kernel void split_skewers(Strip strip, global const float *skewers, uint count,
                          global Fragment *fragments) {
    uint tile = get_global_id(0) / 32, lane = get_global_id(0) % 32, skewer = 16 * tile + lane / 4;
    for (uint step = 0; skewer < count && step < strip.bands / 16; step++) {
        uint4 a = split_skewer(strip, skewers, skewer, 16 * step + lane % 4 * 4);
        uint4 b = split_skewer(strip, skewers, skewer + 8, 16 * step + lane % 4 * 4);
        global Fragment *both = fragments + 2 * fragment_index(strip, tile, TILES, step);
        both[HIGH].lanes[lane] = (uint4)(a.x, b.x, a.y, b.y);
        both[LOW].lanes[lane] = (uint4)(a.z, b.z, a.w, b.w);
    }
}

// A warp for each 8 pixels. Past the strip's end the last pixel is repeated, and loses the tie.
kernel void split_pixels(Strip strip, global const float4 *cube, uint first, uint pixels,
                         global Fragment *fragments, global float *scales) {
    uint pixel = get_global_id(0) / 4, lane = get_global_id(0) % 32;
    if (pixel >= pixels)
        return;
    cube += (size_t)min(first + pixel, strip.end - 1) * (strip.bands / 4);
    float4 most = 0x1p-100f; // so that the scale and its inverse are both floats
    for (uint i = 0; i < strip.bands / 4; i++)
        most = fmax(most, fabs(cube[i]));
    int exponent = ilogb(fmax(fmax(most.x, most.y), fmax(most.z, most.w))) - 14;
    float factor = ldexp(1.0f, -exponent);
    for (uint step = 0; step < strip.bands / 16; step++)
        fragments[fragment_index(strip, pixel / 8, EIGHTS, step)].lanes[lane] =
            split(cube[4 * step + lane % 4] * factor);
    if (lane % 4 == 0)
        scales[pixel] = ldexp(1.0f, exponent);
}

// Adds 16 bands to all the sums. An MMA's result takes a while, so others come before the next one
// that needs it.
INLINE void multiply(float4 sums[EIGHTS][TILES], global const Fragment *skewers,
                     global const Fragment *pixels, uint lane) {
    Skewers a[TILES][2];
    EACH(i, 2 * TILES)
        a[i / 2][i % 2] = load_skewers(skewers + i, lane);
    EACH(p, EIGHTS) {
        Pixels b[2];
        load_pixels(b, pixels + p, lane);
        EACH(s, TILES)
            sums[p][s] = mma(a[s][LOW], b[HIGH], sums[p][s]);
        EACH(s, TILES)
            sums[p][s] = mma(a[s][HIGH], b[LOW], sums[p][s]);
        EACH(s, TILES)
            sums[p][s] = mma(a[s][HIGH], b[HIGH], sums[p][s]);
    }
}

// Adds all the bands of a block of skewers and a block of pixels to `totals`.
INLINE void project_block(float4 totals[EIGHTS][TILES], global const Fragment *skewers,
                          global const Fragment *pixels, uint steps, uint lane) {
    for (uint start = 0; start < RUNS * RUN; start += RUN) {
        float4 sums[EIGHTS][TILES] = {{0}};
#pragma unroll 16 / ITEM_HEIGHT
        for (uint step = start; step < min(start + RUN, steps); step++)
            multiply(sums, skewers + step * 2 * TILES, pixels + step * EIGHTS, lane);
        EACH(p, EIGHTS)
            EACH(s, TILES)
                totals[p][s] += sums[p][s];
    }
}

// Four lanes have the same skewers and different pixels, so each row of the range has four parts.
kernel __attribute__((reqd_work_group_size(GROUP_WIDTH, GROUP_HEIGHT, 1))) void
project(Strip strip, global const Fragment *restrict skewer_fragments, uint count,
        global const Fragment *restrict pixel_fragments, global const float2 *restrict scales,
        uint first, uint pixels, global Extremes *restrict parts) {
    uint lane = get_global_id(0) % 32, steps = strip.bands / 16;
    size_t own_block = get_global_id(0) / 32, skewer = own_block * TILES * 16 + lane / 4;
    if (skewer >= count)
        return;
    skewer_fragments += own_block * steps * 2 * TILES;
    parts += (get_global_id(1) * 4 + lane % 4) * count + skewer;
    Extremes found[ITEM_WIDTH];
    EACH(s, ITEM_WIDTH)
        found[s] = first == 0 ? NO_EXTREMES : parts[8 * s];

    for (uint block = get_global_id(1); block < pixels / (EIGHTS * 8);
         block += get_global_size(1)) {
        float4 totals[EIGHTS][TILES] = {{0}};
        project_block(totals, skewer_fragments, pixel_fragments + (size_t)block * steps * EIGHTS,
                      steps, lane);
        EACH(p, EIGHTS) {
            uint pixel = (block * EIGHTS + p) * 8 + lane % 4 * 2;
            EACH(s, TILES) {
                float4 projections = totals[p][s] * scales[pixel / 2].xyxy;
                consider(&found[2 * s], projections.x, first + pixel);
                consider(&found[2 * s], projections.y, first + pixel + 1);
                consider(&found[2 * s + 1], projections.z, first + pixel);
                consider(&found[2 * s + 1], projections.w, first + pixel + 1);
            }
        }
    }
    EACH(s, ITEM_WIDTH)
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
