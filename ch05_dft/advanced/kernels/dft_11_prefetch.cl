// Idea: software prefetching. In `vectors`, a core first waits for its columns, then computes while
// the memory is idle, and then waits again: a column's points lie too far apart for the hardware to
// guess the next address. Here the first stage reads memory itself and the last one writes it, and
// each asks for the rows that it will need next, so they arrive during its arithmetic.
//
// Launch: as `vectors`, but a length that 16 divides has radix 4 in its first and its last stage.
#include "dft_10_vectors.cl"

// OpenCL has a prefetch() of its own, but PoCL's does nothing.
#if defined(__x86_64__) || defined(__aarch64__)
// NOLINTNEXTLINE(performance-no-int-to-ptr): only an integer can leave the global address space
#define PREFETCH(address) __builtin_prefetch((const void *)(size_t)(address), 0, 2)
#else
#define PREFETCH(address) prefetch(address, 1)
#endif

// How many rows ahead to ask. A narrow tile gets through a row sooner, so it must look further.
INLINE size_t rows_ahead(Share share) {
    return share.blocks > 1 ? max(16 / share.blocks, 1u) : 16;
}

APART void first_stage(local point *tile, global const ulong *in, Share share,
                       global const float *roots, float sign) {
    size_t length = share.length, step = share.step, m = length / 4, ahead = rows_ahead(share);
    in += line_start(share.first, length, step);
    for (size_t p = 0; p < m; p++) {
        global const ulong *row = in + p * step, *next = in + min(p + ahead, m - 1) * step;
        float2 w[4];
        EACH(k, 4)
            w[k] = (float2)(roots[2 * p * k], roots[2 * p * k + 1]);
        for (size_t block = 0; block < share.blocks; block++) {
            point x[4];
            EACH(j, 4) {
                size_t at = j * m * step + 8 * block;
                PREFETCH(next + at);
                x[j] = to_point(as_float16(((global const Eight *)(row + at))->points), sign);
            }
            small_butterfly(x, 4);
            EACH(k, 4)
                tile[block * length + p + m * k] = k == 0 ? x[k] : turn(x[k], w[k]);
        }
    }
}

// The four points from order[q] on become the bins q, q + m, q + 2m and q + 3m.
APART void last_stage(global ulong *out, local const point *tile, Share share,
                      global const uint *order, float sign, float scale) {
    size_t length = share.length, step = share.step, m = length / 4, ahead = rows_ahead(share);
    out += line_start(share.first, length, step);
    for (size_t q = 0; q < m; q++) {
        global ulong *row = out + q * step, *next = out + min(q + ahead, m - 1) * step;
        local const point *piece = tile + order[q];
        for (size_t block = 0; block < share.blocks; block++) {
            point x[4];
            EACH(j, 4)
                x[j] = piece[block * length + j];
            small_butterfly(x, 4);
            EACH(k, 4) {
                size_t at = k * m * step + 8 * block;
                PREFETCH(next + at);
                ((global Eight *)(row + at))->points = as_ulong8(from_point(x[k], sign, scale));
            }
        }
    }
}

// Rows, other lengths and the twiddles between two passes go as in `vectors`.
APART void transform_share(global const ulong *in, global ulong *out, Share from, Share to,
                           global const uint *radices, global const float *roots,
                           global const uint *order, local point *tile, float sign, float scale) {
    uint length = from.length;
    bool reads = length % 16 == 0 && side_by_side(from);
    bool writes = reads && from.step == to.step;
    if (reads)
        first_stage(tile, in, from, roots, sign);
    else
        load_tile(tile, in, from, sign);
    for (uint block = 0; block < from.blocks; block++) {
        uint end = writes ? length / 4 : length;
        for (uint i = reads, done = reads ? 4 : 1; done < end; done *= radices[i++])
            any_stage(radices[i], tile + block * length, length, done, roots);
        if (from.step != to.step)
            twiddle(tile + block * length, from, block, to.step, order);
    }
    if (writes)
        last_stage(out, tile, to, order, sign, scale);
    else
        store_tile(out, tile, to, order, sign, scale);
}

kernel void prefetching_pass(global const ulong *in, global ulong *out, uint lines, uint span,
                             uint stride, uint length, uint blocks, global const uint *radices,
                             global const float *roots, global const uint *order, local point *tile,
                             float sign, float scale) {
    uint first = get_global_id(0) * blocks * 8;
    blocks = min(blocks, (lines - first + 7) / 8);
    Share from = {first, blocks, lines, length, span}, to = {first, blocks, lines, length, stride};
    transform_share(in, out, from, to, radices, roots, order, tile, sign, scale);
}
