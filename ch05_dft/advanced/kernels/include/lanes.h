// Moves lines between memory and the tile of `vectors`. Eight lines make a block, and a point of
// the tile holds one point of each:
//
//   eight points in memory   r0 i0 r1 i1 r2 i2 r3 i3 r4 i4 r5 i5 r6 i6 r7 i7
//   a point of the tile      r0 r1 r4 r5 r2 r3 r6 r7 i0 i1 i4 i5 i2 i3 i6 i7
//
// The lines' order makes no difference to the arithmetic, and this one takes the fewest shuffles.
#include "lines.h"

INLINE point to_point(float16 floats, float sign) {
    return conjugate_point(floats.s028a46ce139b57df, sign, 1);
}

INLINE float16 from_point(point a, float sign, float scale) {
    return conjugate_point(a, sign, scale).s08194c5d2a3b6e7f;
}

// PoCL compiles three copies of a kernel, but only one of a function that stands apart.
#define APART __attribute__((noinline))

// Four or eight neighbouring points at any address, each as its 64 bits.
typedef struct __attribute__((packed, aligned(8))) {
    ulong4 points;
} Four;
typedef struct __attribute__((packed, aligned(8))) {
    ulong8 points;
} Eight;

// A work-item's share of a pass, on the side of `in` or of `out`.
typedef struct {
    uint first, blocks; // its first line, and how many blocks it has from there on
    uint lines, length; // of the pass
    uint step;          // span or stride
} Share;

// The last line stands in for those past the end, so their stores repeat its own.
INLINE uint lane_line(Share share, uint block, uint lane) {
    return min(share.first + 8 * block + lane, share.lines - 1);
}

INLINE bool side_by_side(Share share) {
    return share.first % share.step + 8 * share.blocks <= share.step;
}

INLINE void transpose4(ulong4 *v) {
    ulong4 a = (ulong4)(v[0].x, v[1].x, v[0].z, v[1].z);
    ulong4 b = (ulong4)(v[0].y, v[1].y, v[0].w, v[1].w);
    ulong4 c = (ulong4)(v[2].x, v[3].x, v[2].z, v[3].z);
    ulong4 d = (ulong4)(v[2].y, v[3].y, v[2].w, v[3].w);
    v[0] = (ulong4)(a.lo, c.lo), v[1] = (ulong4)(b.lo, d.lo);
    v[2] = (ulong4)(a.hi, c.hi), v[3] = (ulong4)(b.hi, d.hi);
}

// Columns are vectors as they lie, and all the blocks are read together, for long runs of memory.
// Rows come four points at a time and are transposed. Whatever is left comes point by point.
APART void load_tile(local point *tile, global const ulong *in, Share share, float sign) {
    size_t length = share.length, step = share.step;
    if (side_by_side(share)) {
        in += line_start(share.first, length, step);
        for (size_t i = 0; i < length; i++, in += step)
            for (size_t block = 0; block < share.blocks; block++)
                tile[block * length + i] =
                    to_point(as_float16(((global const Eight *)in)[block].points), sign);
        return;
    }
    for (uint block = 0; block < share.blocks; block++, tile += length) {
        global const ulong *line[8];
        EACH(lane, 8)
            line[lane] = in + line_start(lane_line(share, block, lane), length, step);
        size_t i = 0;
        for (; step == 1 && i + 4 <= length; i += 4) {
            ulong4 v[8];
            EACH(lane, 8)
                v[lane] = ((global const Four *)(line[lane] + i))->points;
            transpose4(v), transpose4(v + 4);
            EACH(j, 4)
                tile[i + j] = to_point(as_float16((ulong8)(v[j], v[j + 4])), sign);
        }
        for (; i < length; i++) {
            ulong v[8];
            EACH(lane, 8)
                v[lane] = line[lane][i * step];
            tile[i] = to_point(as_float16(vload8(0, v)), sign);
        }
    }
}

// Bin k of a block is its point order[k], or its point k if `order` is null.
INLINE size_t place(global const uint *order, size_t k) {
    return order ? order[k] : k;
}

// The way back.
APART void store_tile(global ulong *out, local const point *tile, Share share,
                      global const uint *order, float sign, float scale) {
    size_t length = share.length, step = share.step;
    if (side_by_side(share)) {
        out += line_start(share.first, length, step);
        for (size_t k = 0; k < length; k++, out += step)
            for (size_t block = 0; block < share.blocks; block++)
                ((global Eight *)out)[block].points =
                    as_ulong8(from_point(tile[block * length + place(order, k)], sign, scale));
        return;
    }
    for (uint block = 0; block < share.blocks; block++, tile += length) {
        global ulong *line[8];
        EACH(lane, 8)
            line[lane] = out + line_start(lane_line(share, block, lane), length, step);
        size_t k = 0;
        for (; step == 1 && k + 4 <= length; k += 4) {
            ulong4 v[8];
            EACH(j, 4) {
                ulong8 bins = as_ulong8(from_point(tile[place(order, k + j)], sign, scale));
                v[j] = bins.lo, v[j + 4] = bins.hi;
            }
            transpose4(v), transpose4(v + 4);
            EACH(lane, 8)
                ((global Four *)(line[lane] + k))->points = v[lane];
        }
        for (; k < length; k++) {
            ulong v[8];
            vstore8(as_ulong8(from_point(tile[place(order, k)], sign, scale)), 0, v);
            EACH(lane, 8)
                line[lane][k * step] = v[lane];
        }
    }
}
