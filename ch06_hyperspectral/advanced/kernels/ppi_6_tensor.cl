// Idea: screen and verify, in mixed precision. A tensor core multiplies small matrices many times
// as fast as the float units, but takes only 16-bit floats (`half`), with 11 significant bits. That
// is enough for a screen. screen.h has the plan.
//
// If rounding to halves moves a spectrum x by r, and a skewer s of length at most 1 by q, then it
// moves their product by at most |r| + |x| |q|. Both r and q are measured, not guessed.
//
// A cell is 16 pixels in a row, which share a scale and an error bound, and a block is four cells.
// A part is the cells that one lane takes. For each end of a skewer, it keeps only the three
// highest bounds. If the third may win too, the whole part is verified. To verify a pixel, its
// halves are first multiplied with the skewer in floats, which rules out most.
//
// Launch: find_centre, note_repeats and pack_skewers once. Then for each slab of `pixels` pixels
// from `first` on, which is usually all: pack_pixels with a work-group for each cell, screen, and
// verify with a work-group for each skewer. In screen, a warp is 32 work-items along the first
// dimension. It takes ITEM_WIDTH * 8 skewers, and each row of the range takes every n-th block.
// mma.h has the fragments.
#include "mma.h"
#include "screen.h"
#include "skewers.h"

#define TILES (ITEM_WIDTH / 2) // of 16 skewers, for a warp
#define CELL 16
#define EIGHTS (CELL / 2)    // the MMA takes 8 pixels, two from each cell of a block
#define SKEWER_ERROR 2.1e-4f // of a typical vector of length 1
#define TURNS 128 // the most cells of a part. A bound's last 7 bits say which of them it is of
#define NOTHING (-0x1p126f)
#define ITEMS (GROUP_WIDTH * GROUP_HEIGHT)
#define ITEM (get_local_id(1) * GROUP_WIDTH + get_local_id(0))
enum { MOST_LISTED = 4096 }; // cells, for one skewer. Past that, it verifies all of them

uint4 to_halves(float8 values, float *squared_error) {
    ushort8 halves;
    vstore_half8_rte(values, 0, (half *)&halves);
    float8 moved = values - vload_half8(0, (half *)&halves);
    *squared_error += dot(moved.lo, moved.lo) + dot(moved.hi, moved.hi);
    return as_uint4(halves);
}

// The fragments lie in the order in which a warp reads them: by block, by step, then within those.
size_t fragment_index(Strip strip, size_t fragment, uint of_block, uint step) {
    return (fragment / of_block * (strip.bands / 32) + step) * of_block + fragment % of_block;
}

// One work-item a skewer. It is scaled down until rounding moves it by at most SKEWER_ERROR.
// `scales` gets that factor, the projection of the centre, and the error which the centre adds to
// two others.
kernel void pack_skewers(Strip strip, global const float *skewers, uint count,
                         global const float *centre, global Fragment *fragments,
                         global float4 *scales, global float8 *rows) {
    uint skewer = get_global_id(0);
    if (skewer >= count)
        return;
    skewers += skewer_index(strip, skewer, 0);
    float square = LEAST, offset = 0, level = 0;
    for (uint b = 0; b < strip.bands; b++) {
        float value = skewers[b * PANEL];
        square += value * value, offset += value * centre[b], level += fabs(value * centre[b]);
    }
    float factor = 1.01f / sqrt(square);
    for (float moved = 1; moved > SKEWER_ERROR * SKEWER_ERROR;) {
        moved = 0, factor *= 0.97f;
        for (uint b = 0; b < strip.bands; b += 8) {
            global const float *at = skewers + b * PANEL;
            float8 values = rows[((size_t)skewer * strip.bands + b) / 8] =
                (float8)(at[0], at[PANEL], at[2 * PANEL], at[3 * PANEL], at[4 * PANEL],
                         at[5 * PANEL], at[6 * PANEL], at[7 * PANEL]);
            uint4 halves = to_halves(factor * values, &moved);
            global Fragment *both =
                fragments + 2 * fragment_index(strip, skewer / 16, TILES, b / 32);
            global uint *words =
                (global uint *)&both->lanes[skewer % 8 * 4 + b % 32 / 8] + skewer % 16 / 8;
            words[0] = halves.x, words[2] = halves.y, words[128] = halves.z, words[130] = halves.w;
        }
    }
    scales[skewer] = (float4)(factor, offset, 2 * float_error(strip) * level + LEAST, 0);
}

// A pixel that repeats an earlier one cannot win, and all its copies would have to be verified. So
// a hash table, which starts at UINT_MAX, gets the first pixel of each hash of a few bands.
uint slot_of(Strip strip, global const float *cube, uint pixel) {
    uint hash = 0;
    for (uint i = 0; i < 4; i++)
        hash =
            rotate(hash ^ as_uint(cube[(size_t)pixel * strip.bands + i * strip.bands / 5]), 15u) *
            0x9E3779B1u;
    return mul_hi(hash, strip.end);
}

kernel void note_repeats(Strip strip, global const float *cube, global uint *table) {
    if (get_global_id(0) < strip.end)
        atomic_min(&table[slot_of(strip, cube, get_global_id(0))], (uint)get_global_id(0));
}

bool takes_part(Strip strip, global const float *cube, global const uint *table, uint pixel) {
    if (pixel >= strip.end || isnan(cube[(size_t)pixel * strip.bands]))
        return false;
    global const float4 *own = (global const float4 *)(cube + (size_t)pixel * strip.bands);
    global const float4 *twin =
        (global const float4 *)(cube + (size_t)table[slot_of(strip, cube, pixel)] * strip.bands);
    for (uint i = 0; twin != own && i < strip.bands / 4; i++)
        if (any(own[i] != twin[i]))
            return true;
    return twin == own;
}

// Each pixel has four lanes, and a lane takes 8 of every 32 bands. A pixel that takes no part is
// NaN, which fmax() and fmin() pass over. `scales` gets the cell's scale and its error bounds for
// the screen and for a product with floats.
kernel void pack_pixels(Strip strip, global const float *restrict cube,
                        global const float8 *restrict centre, global const uint *restrict table,
                        uint first, global Fragment *restrict fragments,
                        global float4 *restrict scales) {
    local float largest[4 * CELL], squares[4 * CELL], errors[4 * CELL];
    uint cell = get_group_id(0), steps = strip.bands / 32;
    global const float8 *spectra =
        (global const float8 *)cube + (size_t)(first + cell * CELL) * 4 * steps;
    for (uint i = get_local_id(0); i < 4 * CELL; i += get_local_size(0)) {
        bool is_used = takes_part(strip, cube, table, first + cell * CELL + i / 4);
        float8 most = is_used ? LEAST : 0;
        for (uint b = i % 4; is_used && b < 4 * steps; b += 4)
            most = fmax(most, fabs(spectra[i / 4 * 4 * steps + b] - centre[b]));
        float4 four = fmax(most.lo, most.hi);
        largest[i] = fmax(fmax(four.x, four.y), fmax(four.z, four.w));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    float scale = LEAST;
    for (uint i = 0; i < 4 * CELL; i++)
        scale = fmax(scale, largest[i]);    // NOLINT(clang-analyzer-core.*): other items set it
    scale = ldexp(1.0f, ilogb(scale) - 13); // which is exact, and leaves all below a half's 65,504
    for (uint i = get_local_id(0); i < 4 * CELL; i += get_local_size(0)) {
        float square = 0, error = 0;
        for (uint step = 0, b = i % 4; step < steps; step++, b += 4) {
            float8 values =
                largest[i] > 0 ? (spectra[i / 4 * 4 * steps + b] - centre[b]) * (1 / scale) : NAN;
            square += dot(values.lo, values.lo) + dot(values.hi, values.hi);
            fragments[fragment_index(strip, cell / 4 * EIGHTS + i / 8, EIGHTS, step)]
                .lanes[cell % 4 * 8 + i % 8] = to_halves(values, &error);
        }
        squares[i] = square, errors[i] = error;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) > 0)
        return;
    float square = 0, error = 0;
    for (uint i = 0; i < CELL; i++) {
        square = fmax(square, dot(vload4(i, squares), (float4)1));
        error = fmax(error, dot(vload4(i, errors), (float4)1));
    }
    // A tensor core truncates its sums, which counts as four roundings. The turn spoils 7 more
    // bits.
    float relative = SKEWER_ERROR + 5 * float_error(strip) + TURNS * 0x1p-23f;
    float2 bounds = sqrt(error) + sqrt(square) * (float2)(relative, 2 * float_error(strip));
    scales[cell] = (float4)(1, 1.01f * bounds, 0) * scale;
}

// Adds 32 bands to all the sums. An MMA's result takes a while, so others come before the next one
// that needs it.
INLINE void multiply(float4 sums[EIGHTS][TILES], global const Fragment *skewers,
                     global const Fragment *pixels, uint lane) {
    Skewers a[TILES][2];
    EACH(i, 2 * TILES)
        a[i / 2][i % 2] = load_skewers(skewers + i, lane);
    EACH(p, EIGHTS) {
        Pixels b[2];
        load_pixels(b, pixels + p, lane);
        EACH(i, 2 * TILES)
            sums[p][i % TILES] = mma(a[i % TILES][i / TILES], b[i / TILES], sums[p][i % TILES]);
    }
}

// Keeps the three highest bounds. The end of a cell without pixels is NaN.
INLINE float3 keep_three(float3 best, float end, float2 scale, uint turn) {
    float bound = as_float((as_uint(fmax(fma(end, scale.x, scale.y), NOTHING)) & -TURNS) | turn);
    return fmax(best, (float3)(bound, fmin(best.xy, bound)));
}

// ends[skewer][part] gets the three bounds of the high end, and then those of the low end, negated.
kernel __attribute__((reqd_work_group_size(GROUP_WIDTH, GROUP_HEIGHT, 1))) void
screen(Strip strip, global const Fragment *restrict skewer_fragments, uint count,
       global const Fragment *restrict pixel_fragments, global const float4 *restrict scales,
       uint pixels, global float2 *restrict ends) {
    uint lane = get_global_id(0) % 32, steps = strip.bands / 32, rows = get_global_size(1);
    size_t own_block = get_global_id(0) / 32, skewer = own_block * TILES * 16 + lane / 4;
    if (skewer >= count)
        return;
    skewer_fragments += own_block * steps * 2 * TILES;
    float3 highs[ITEM_WIDTH], lows[ITEM_WIDTH];
    EACH(s, ITEM_WIDTH)
        highs[s] = lows[s] = NOTHING;

    for (uint turn = 0, block = get_global_id(1); block < pixels / (4 * CELL);
         turn++, block += rows) {
        float4 sums[EIGHTS][TILES] = {{0}};
        float2 scale = scales[4 * block + lane % 4].xy;
        if (block + rows <
            pixels / (4 * CELL)) // the warps of a row share the lines of its next block
            fetch_early(pixel_fragments + (size_t)(block + rows) * steps * EIGHTS,
                        get_global_id(0) % (steps * EIGHTS * 4));
#pragma unroll 1
        for (uint step = 0; step < steps; step++)
            multiply(sums, skewer_fragments + step * 2 * TILES,
                     pixel_fragments + ((size_t)block * steps + step) * EIGHTS, lane);
        EACH(s, TILES) {
            float2 high = NAN, low = NAN;
            EACH(p, EIGHTS) {
                high = fmax(high, fmax(sums[p][s].xz, sums[p][s].yw));
                low = fmin(low, fmin(sums[p][s].xz, sums[p][s].yw));
            }
            highs[2 * s] = keep_three(highs[2 * s], high.x, scale, turn);
            highs[2 * s + 1] = keep_three(highs[2 * s + 1], high.y, scale, turn);
            lows[2 * s] = keep_three(lows[2 * s], -low.x, scale, turn);
            lows[2 * s + 1] = keep_three(lows[2 * s + 1], -low.y, scale, turn);
        }
    }
    EACH(s, ITEM_WIDTH) {
        global float2 *own =
            ends + 3 * (((skewer + 8 * s) * rows + get_global_id(1)) * 4 + lane % 4);
        own[0] = highs[s].xy, own[1] = (float2)(highs[s].z, lows[s].x), own[2] = lows[s].yz;
    }
}

// A skewer's extremes so far, with one more pixel.
Extremes with_pixel(Extremes found, Strip strip, global const float8 *cube,
                    global const float8 *skewer, uint pixel) {
    cube += (size_t)pixel * (strip.bands / 8);
    float sum = 0;
#pragma unroll 7
    for (uint b = 0; b < strip.bands / 8; b++) {
        float8 v = cube[b], s = skewer[b];
        sum = fma(v.s3, s.s3, fma(v.s2, s.s2, fma(v.s1, s.s1, fma(v.s0, s.s0, sum))));
        sum = fma(v.s7, s.s7, fma(v.s6, s.s6, fma(v.s5, s.s5, fma(v.s4, s.s4, sum))));
    }
    return merged(found, (Extremes){sum, sum, pixel, pixel});
}

// The product of a skewer's floats with the halves of a pixel of the slab, before its cell's scale.
float rough_product(Strip strip, global const Fragment *fragments, global const float8 *skewer,
                    uint pixel) {
    uint cell = pixel / CELL;
    fragments += fragment_index(strip, cell / 4 * EIGHTS + pixel % CELL / 2, EIGHTS, 0);
    global const uint4 *lanes = &fragments->lanes[cell % 4 * 8 + pixel % 2 * 4];
    float4 sums = 0;
#pragma unroll 7
    for (uint step = 0; step < strip.bands / 32; step++, lanes += EIGHTS * 32, skewer += 4) {
#pragma unroll
        for (uint lane = 0; lane < 4; lane++) {
            uint4 halves = lanes[lane];
            float8 values = vload_half8(0, (half *)&halves), factors = skewer[lane];
            sums = fma(values.lo, factors.lo, fma(values.hi, factors.hi, sums));
        }
    }
    return (sums.x + sums.y) + (sums.z + sums.w);
}

// `all` has an entry for each work-item. They are merged into the first, which is returned.
Extremes merge_group(Extremes own, local Extremes *all) {
    uint item = ITEM;
    barrier(CLK_LOCAL_MEM_FENCE);
    all[item] = own;
    for (uint span = ITEMS / 2; span > 0; span /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < span)
            all[item] = merged(all[item], all[item + span]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return all[0];
}

#define CELL_OF(part, bound) (as_uint(bound) % TURNS * part_count + (part))

// What a bound must reach at the high end and at the low end, to beat those extremes.
float2 marks_of(Extremes found, float4 scale) {
    float2 marks = ((float2)(found.high - scale.y, scale.y - found.low) - scale.z) * scale.x;
    return fmax(marks - fabs(marks) * 0x1p-20f, NOTHING / 2);
}

// The extremes of the slabs so far are in found[skewer]. work[0] counts the cells and pixels that
// all skewers have verified. Past `most_work` they stop and set work[1], and the host takes another
// step.
kernel void verify(Strip strip, global const float8 *restrict cube,
                   global const Fragment *restrict fragments, global const float8 *restrict skewer,
                   global const float4 *restrict skewer_scales,
                   global const float4 *restrict scales, uint first, uint pixels,
                   global const float *restrict ends, uint part_count,
                   global Extremes *restrict found, global uint *work, uint most_work) {
    local Extremes all[ITEMS];
    local ushort list[MOST_LISTED];
    local uint listed;
    uint number = get_group_id(0), item = ITEM, cells = pixels / CELL;
    skewer += (size_t)number * (strip.bands / 8), ends += (size_t)6 * number * part_count;
    float4 scale = skewer_scales[number];
    Extremes own = NO_EXTREMES, sure = NO_EXTREMES, rough = NO_EXTREMES;
    if (first > 0)
        own = found[number];
    float2 marks = marks_of(own, scale);

    // At each end, the best pixel of the cell that is sure to reach furthest may raise the mark.
    for (uint part = item; part < part_count; part += ITEMS) {
        float2 bounds = (float2)(ends[6 * part], ends[6 * part + 3]);
        int high = CELL_OF(part, bounds.x), low = CELL_OF(part, bounds.y);
        if (bounds.x >= marks.x)
            sure =
                merged(sure, (Extremes){bounds.x - 2 * scales[high].y, INFINITY, high, NO_PIXEL});
        if (bounds.y >= marks.y)
            sure = merged(sure, (Extremes){-INFINITY, 2 * scales[low].y - bounds.y, NO_PIXEL, low});
    }
    if (item == 0)
        listed = 0;
    sure = merge_group(sure, all);
    for (uint i = item; i < 2 * CELL; i += ITEMS) {
        int cell = i < CELL ? sure.highest : sure.lowest, pixel = cell * CELL + i % CELL;
        float product = cell == NO_PIXEL ? NAN : rough_product(strip, fragments, skewer, pixel);
        rough = merged(
            rough, (Extremes){i < CELL ? product : NAN, i < CELL ? NAN : product, pixel, pixel});
    }
    rough = merge_group(rough, all);
    for (uint i = item; i < 2; i += ITEMS)
        if ((i ? rough.lowest : rough.highest) != NO_PIXEL)
            own = with_pixel(own, strip, cube, skewer, first + (i ? rough.lowest : rough.highest));
    own = merge_group(own, all);
    marks = marks_of(own, scale);

    for (uint i = item; i < 2 * part_count; i += ITEMS) {
        float mark = i % 2 ? marks.y : marks.x;
        float3 bounds = vload3(i, ends);
        uint part = i / 2, count = bounds.z >= mark ? (cells - part + part_count - 1) / part_count
                                                    : (bounds.x >= mark) + (bounds.y >= mark);
        for (uint k = 0, at = count ? atomic_add(&listed, count) : 0;
             k < count && at + k < MOST_LISTED; k++)
            list[at + k] =
                bounds.z >= mark ? k * part_count + part : CELL_OF(part, k ? bounds.y : bounds.x);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): item 0 set it
    uint count = listed > MOST_LISTED ? cells : listed;
    bool takes_all = listed > MOST_LISTED;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item == 0 && atomic_add(work, count) + count > most_work)
        listed = 0, atomic_max(work + 1, 1u);
    barrier(CLK_LOCAL_MEM_FENCE);

    uint exact = 0;
    for (uint i = item; listed > 0 && i < count * CELL; i += ITEMS) {
        int cell = takes_all ? i / CELL : list[i / CELL], pixel = cell * CELL + i % CELL;
        float product = rough_product(strip, fragments, skewer, pixel) * scale.x * scales[cell].x;
        bool may_win = product + scales[cell].z >= marks.x || scales[cell].z - product >= marks.y;
        if (may_win && pixel != rough.highest && pixel != rough.lowest)
            own = with_pixel(own, strip, cube, skewer, first + pixel), exact++;
    }
    if (exact > 0)
        atomic_add(work, exact);
    own = merge_group(own, all);
    if (item == 0)
        found[number] = own;
}
