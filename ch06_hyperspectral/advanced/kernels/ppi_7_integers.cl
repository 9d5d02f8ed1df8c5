// Idea: screen and verify, in 16-bit integers. One instruction of an x86 CPU multiplies two vectors
// of those and adds the products in pairs, which is twice the work of a float's multiply-add.
// screen.h has the plan.
//
// A skewer and the longest spectrum of a block are each scaled to at most LENGTH, so that no sum
// overflows. If rounding moves them by q and r, it moves their product by at most LENGTH (q + r).
//
// Launch: find_centre; pack_skewers with a work-item for each panel; screen with one for each part
// of the pixels; verify with one for each SHARING * ITEM_WIDTH skewers. A block has `block` pixels,
// a multiple of ITEM_HEIGHT, and a part is whole blocks. skewers.h lists the other arguments.
#include "ppi_5_vectors.cl"
#include "screen.h"

#define LENGTH 46000.0f
#define LARGEST 32000.0f // of one value
#define SHARING 4        // tiles of skewers that verify a block while it is in the cache

// A word holds two bands.
int16 multiply_pairs(int16 a, int16 b) {
#if defined(__AVX512BW__)
    typedef short shorts __attribute__((vector_size(64)));
    return __builtin_ia32_pmaddwd512(__builtin_astype(a, shorts), __builtin_astype(b, shorts));
#elif defined(__AVX2__)
    return (int16)(__builtin_ia32_pmaddwd256(as_short16(a.lo), as_short16(b.lo)),
                   __builtin_ia32_pmaddwd256(as_short16(a.hi), as_short16(b.hi)));
#else
    return (as_int16(as_uint16(a) << 16) >> 16) * (as_int16(as_uint16(b) << 16) >> 16) +
           (a >> 16) * (b >> 16);
#endif
}

// Rounds numbers below 2^22: in a float of this size, the last bit counts ones.
#define ROUNDED(as_ints, x) (as_ints((x) + 0x1.8p23f) - 0x4B400000)

// What `verify` must know of a panel: the factor of its words, how far rounding has moved them, the
// projection of the centre, and the error which the centre adds to two projections in floats.
typedef struct {
    float16 factor, moved, offset, slack;
} Panel;

kernel void pack_skewers(Strip strip, global const float16 *skewers, uint count,
                         global const float *centre, global int16 *words, global Panel *panels) {
    size_t panel = get_global_id(0);
    if (panel >= count / PANEL)
        return;
    skewers += panel * strip.bands;
    float16 square = LEAST, largest = LEAST, offset = 0, level = 0, moved = 0;
    for (uint b = 0; b < strip.bands; b++) {
        square += skewers[b] * skewers[b], largest = fmax(largest, fabs(skewers[b]));
        offset += skewers[b] * centre[b], level += fabs(skewers[b] * centre[b]);
    }
    float16 factor = fmin(LENGTH / sqrt(square), LARGEST / largest);
    for (uint b = 0; b < strip.bands; b += 2) {
        float16 even = skewers[b] * factor, odd = skewers[b + 1] * factor;
        int16 low = ROUNDED(as_int16, even), high = ROUNDED(as_int16, odd);
        words[(panel * strip.bands + b) / 2] = (low & 0xFFFF) + high * 65536;
        even -= convert_float16(low), odd -= convert_float16(high);
        moved += even * even + odd * odd;
    }
    panels[panel] = (Panel){factor, sqrt(moved), offset, 2 * float_error(strip) * level + LEAST};
}

static float total(float8 v) {
    float4 four = v.lo + v.hi;
    return (four.x + four.y) + (four.z + four.w);
}

// Returns what a word of 1 stands for, or NaN if no pixel is valid, and the most that rounding has
// moved a pixel. A valid pixel stands in for an invalid one, and for those past the strip's end.
static float2 pack_block(Strip strip, global const float8 *cube, global const float8 *centre,
                         uint first, uint block, global short8 *packed) {
    size_t eights = strip.bands / 8;
    uint end = min(first + block, strip.end), valid = end;
    float8 lanes = LEAST;
    for (uint p = first; p < end; p++) {
        valid = isnan(cube[p * eights].x) ? valid : p;
        float8 own = 0;
        for (uint b = 0; b < eights; b++) {
            float8 magnitude = fabs(cube[p * eights + b] - centre[b]);
            own = magnitude > own ? magnitude : own;
        }
        lanes = own > lanes ? own : lanes;
    }
    if (valid == end)
        return NAN;
    float4 four = fmax(lanes.lo, lanes.hi);
    float shrink = 1 / fmax(fmax(four.x, four.y), fmax(four.z, four.w)), longest = 0, furthest = 0;
    for (uint p = first; p < end; p++) {
        float8 squares = 0;
        for (uint b = 0; b < eights; b++) {
            float8 value =
                (cube[p * eights + b] - centre[b]) * shrink; // so that no square overflows
            squares += value * value;
        }
        longest = total(squares) > longest ? total(squares) : longest;
    }
    float factor = fmin(LENGTH / sqrt(longest), LARGEST) * shrink;
    for (uint p = first; p < first + block; p++) {
        size_t from = p < end && !isnan(cube[p * eights].x) ? p : valid;
        float8 moved = 0;
        for (uint b = 0; b < eights; b++) {
            float8 value = (cube[from * eights + b] - centre[b]) * factor;
            int8 whole = ROUNDED(as_int8, value);
            *packed++ = convert_short8(whole);
            moved += (value - convert_float8(whole)) * (value - convert_float8(whole));
        }
        furthest = total(moved) > furthest ? total(moved) : furthest;
    }
    return (float2)(1 / factor, sqrt(furthest));
}

// The largest and the smallest product of ITEM_WIDTH skewers with a block.
static void screen_block(int16 highs[PANELS], int16 lows[PANELS], global const int16 *panels,
                         global const int *packed, uint pairs, uint block) {
    for (uint first = 0; first < block; first += ITEM_HEIGHT, packed += ITEM_HEIGHT * pairs) {
        int16 sums[ITEM_HEIGHT][PANELS] = {{0}};
#pragma unroll 1 // more would spill the sums
        for (size_t b = 0; b < pairs; b++) {
#pragma unroll
            for (size_t p = 0; p < ITEM_HEIGHT; p++)
#pragma unroll
                for (size_t i = 0; i < PANELS; i++)
                    sums[p][i] += multiply_pairs(packed[p * pairs + b], panels[i * pairs + b]);
        }
#pragma unroll
        for (uint p = 0; p < ITEM_HEIGHT; p++)
#pragma unroll
            for (uint i = 0; i < PANELS; i++)
                highs[i] = max(highs[i], sums[p][i]), lows[i] = min(lows[i], sums[p][i]);
    }
}

// ends[panel][block] gets the high 16 bits of the first and of the negated second, and
// scales[block] what pack_block() returns. A part packs `run` blocks at a time into its own
// `scratch`, where they stay in the cache.
kernel void screen(Strip strip, global const float8 *cube, global const float8 *centre,
                   global const int16 *words, uint count, uint block, uint run, global int *scratch,
                   global short16 *ends, global float2 *scales) {
    uint pairs = strip.bands / 2, blocks = (strip.end + block - 1) / block;
    scratch += get_global_id(0) * run * block * pairs;
    uint end = (get_global_id(0) + 1) * blocks / get_global_size(0);
    for (uint first = get_global_id(0) * blocks / get_global_size(0); first < end; first += run) {
        for (uint k = first; k < min(first + run, end); k++)
            scales[k] = pack_block(strip, cube, centre, k * block, block,
                                   (global short8 *)(scratch + (k - first) * block * pairs));
        for (size_t panel = 0; panel < count / PANEL; panel += PANELS) {
            for (uint k = first; k < min(first + run, end); k++) {
                int16 highs[PANELS], lows[PANELS];
                for (uint i = 0; i < PANELS; i++)
                    highs[i] = -INT_MAX, lows[i] = INT_MAX;
                if (!isnan(scales[k].x))
                    screen_block(highs, lows, words + panel * pairs,
                                 scratch + (k - first) * block * pairs, pairs, block);
                for (uint i = 0; i < PANELS; i++) {
                    ends[2 * ((panel + i) * blocks + k)] = convert_short16(highs[i] >> 16);
                    ends[2 * ((panel + i) * blocks + k) + 1] = convert_short16(-lows[i] >> 16);
                }
            }
        }
    }
}

// How far a block's pixels may reach at one end, in the panel's scale. With a `sign` of -1, it is
// how far one of them is sure to reach. A block without pixels gives NaN, which loses every
// comparison.
static float16 reach(Strip strip, short16 end, float2 scale, global const Panel *panel,
                     float sign) {
    float16 error =
        1.01f * LENGTH * (panel->moved + scale.y + 2 * LENGTH * float_error(strip)) + 32768;
    return (convert_float16(end) * 65536 + 32768 + sign * error) * scale.x;
}

static void verify_block(Lanes found[PANELS], Strip strip, global const float *cube,
                         global const float16 *panels, uint k, uint block) {
    for (uint first = k * block; first < min((k + 1) * block, strip.end); first += ITEM_HEIGHT)
        project_block(found, strip, cube, panels, first);
}

// At each end of a skewer, the block that is sure to reach furthest is verified first, and sets a
// mark. Then all the blocks that may reach a mark are verified, in raster order.
kernel void verify(Strip strip, global const float *cube, global const float16 *skewers, uint count,
                   uint block, global const short16 *ends, global const float2 *scales,
                   global const Panel *panels, global Extremes *parts) {
    uint blocks = (strip.end + block - 1) / block, first = get_global_id(0) * SHARING * PANELS;
    uint own = min((uint)SHARING * PANELS, count / PANEL - first);
    skewers += (size_t)first * strip.bands, ends += (size_t)2 * first * blocks, panels += first;
#define REACH(i, k, side, sign)                                                                    \
    reach(strip, ends[2 * ((size_t)(i)*blocks + (k)) + (side)], scales[k], panels + (i), sign)
    const Lanes none = {-INFINITY, INFINITY, NO_PIXEL, NO_PIXEL};
    Lanes found[SHARING * PANELS];
    float16 marks[SHARING * PANELS][2];
    for (uint i = 0; i < own; i++) {
        int best[2 * PANEL];
        for (uint side = 0; side < 2; side++) {
            float16 most = -INFINITY;
            int16 where = 0;
            for (uint k = 0; k < blocks; k++) {
                float16 sure = REACH(i, k, side, -1);
                where = sure > most ? (int)k : where, most = sure > most ? sure : most;
            }
            vstore16(where, side, best);
        }
        Lanes tile[PANELS];
        for (uint k = 0; k < PANELS; k++)
            tile[k] = none;
        for (uint k = 0; k < 2 * PANEL; k++)
            verify_block(tile, strip, cube, skewers + i / PANELS * PANELS * strip.bands, best[k],
                         block);
        for (uint side = 0; side < 2; side++) {
            float16 end = side ? panels[i].offset - tile[i % PANELS].low
                               : tile[i % PANELS].high - panels[i].offset;
            marks[i][side] = (end - fabs(end) * 0x1p-20f - panels[i].slack) * panels[i].factor;
        }
        found[i] = none;
    }
    for (uint k = 0; k < blocks; k++) {
        for (uint i = 0; i < own; i += PANELS) {
            int16 may_win = 0;
            for (uint j = 2 * i; j < 2 * (i + PANELS); j++)
                may_win |= REACH(j / 2, k, j % 2, 1) >= marks[j / 2][j % 2];
            int8 eight = may_win.lo | may_win.hi;
            long2 two = as_long2(eight.lo | eight.hi);
            if (two.x | two.y)
                verify_block(found + i, strip, cube, skewers + i * strip.bands, k, block);
        }
    }
    for (uint i = 0; i < own; i++)
        store_lanes(parts + (first + i) * PANEL, found[i]);
}
