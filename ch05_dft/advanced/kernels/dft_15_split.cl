// Idea: the split-complex format, which is a structure of arrays. A point of `vectors` has real and
// imaginary parts in one register, so each product swaps its halves. With a register for each part
// the arithmetic needs no shuffle, and with sides that are constants a line takes only two stages.
//
// A row has no neighbours to share a vector with, so it is laid out as a matrix of vectors and gets
// the four-step FFT, which transposes once where `vectors` does so twice:
//
//   x[ 0] x[ 1] ... x[15]     1. transform the columns     3. transpose
//   x[16] x[17] ... x[31]     2. twiddle                   4. transform the columns again
//
// Launch: as `real`, but for a volume whose sides WIDTH, HEIGHT and DEPTH are powers of 2 from 16
// to 256. That takes `split_planes`, with a work-item a plane, and then `split_depth`, with one for
// each RUN neighbouring lines. A work-group is one work-item, and `tile` holds all of its points.
// The tables are the roots of `vectors`.
#include "dft_14_real.cl"

#ifdef WIDTH

#define BLOCKS (WIDTH / 16) // the vectors of a row
#define ROWS (16 / BLOCKS)  // as many as make 16 vectors

typedef struct {
    float16 re, im;
} Split; // 16 complex numbers

// The same as they lie in memory, and cut into a piece for each of ROWS rows.
typedef struct {
    float16 lo, hi;
} Interleaved;
typedef struct {
    float2 points[BLOCKS];
} Piece;

// Written lane by lane, each of these becomes one instruction. With .even and .odd it takes more.
INLINE float16 evens(float16 a, float16 b) {
    return (float16)(a.s0, a.s2, a.s4, a.s6, a.s8, a.sa, a.sc, a.se, b.s0, b.s2, b.s4, b.s6, b.s8,
                     b.sa, b.sc, b.se);
}

INLINE float16 odds(float16 a, float16 b) {
    return (float16)(a.s1, a.s3, a.s5, a.s7, a.s9, a.sb, a.sd, a.sf, b.s1, b.s3, b.s5, b.s7, b.s9,
                     b.sb, b.sd, b.sf);
}

INLINE Split to_split(Interleaved a, float sign) {
    return (Split){evens(a.lo, a.hi), odds(a.lo, a.hi) * -sign};
}

INLINE Interleaved from_split(Split a, float sign, float scale) {
    float16 re = a.re * scale, im = a.im * (-sign * scale);
    return (Interleaved){((float16)(re.lo, im.lo)).s08192a3b4c5d6e7f,
                         ((float16)(re.hi, im.hi)).s08192a3b4c5d6e7f};
}

INLINE Split split_times(Split a, float16 re, float16 im) {
    return (Split){a.re * re - a.im * im, a.re * im + a.im * re};
}

// A stage of radix 2 on N numbers in registers. A quarter turn only renames two of those.
INLINE void split_stage(Split *x, const uint N, const uint done) {
    if (done >= N)
        return;
    Split out[16];
    EACH(b, N / 2) {
        uint k = b % done;
        Split a = x[b], c = x[b + N / 2];
        float2 w = root(k, 2 * done);
        c = k == 0 ? c : 2 * k == done ? (Split){c.im, -c.re} : split_times(c, w.x, w.y);
        out[2 * b - k] = (Split){a.re + c.re, a.im + c.im};
        out[2 * b - k + done] = (Split){a.re - c.re, a.im - c.im};
    }
    EACH(i, N)
        x[i] = out[i];
}

INLINE void split_butterfly(Split *x, const uint N) {
    split_stage(x, N, 1), split_stage(x, N, 2), split_stage(x, N, 4), split_stage(x, N, 8);
}

// The first stage of columns of 16 R points that lie `step` apart, on `blocks` vectors side by
// side. The 16 numbers of each second stage then follow one another in the tile.
INLINE void begin_columns(local Split *tile, global const Interleaved *in, const uint R,
                          size_t blocks, size_t step, global const float2 *roots, float sign) {
    for (size_t p = 0; p < 16; p++)
        for (size_t block = 0; block < blocks; block++) {
            Split x[16];
            EACH(j, R) {
                global const Interleaved *at = in + (p + 16 * j) * step + block;
                global const Interleaved *next = p < 15 ? at + step : at;
                PREFETCH(&next->lo), PREFETCH(&next->hi);
                x[j] = to_split(*at, sign);
            }
            split_butterfly(x, R);
            EACH(k, R) {
                float2 w = roots[p * k];
                tile[(k * blocks + block) * 16 + p] = k == 0 ? x[k] : split_times(x[k], w.x, w.y);
            }
        }
}

INLINE void end_columns(Split x[16], local const Split *from) {
    EACH(p, 16)
        x[p] = from[p];
    split_butterfly(x, 16);
}

// Sorts the 256 numbers into those at even places and those at odd ones. Four times is a transpose.
INLINE void unzip(Split x[16]) {
    Split out[16];
    EACH(i, 8) {
        Split a = x[2 * i], b = x[2 * i + 1];
        out[i] = (Split){evens(a.re, b.re), evens(a.im, b.im)};
        out[i + 8] = (Split){odds(a.re, b.re), odds(a.im, b.im)};
    }
    EACH(i, 16)
        x[i] = out[i];
}

// The four steps on ROWS rows, whose results lie HEIGHT / 16 rows apart.
INLINE void four_steps(global Piece *out, local const Split *tile, const Split twiddles[BLOCKS],
                       float sign) {
    Split x[16];
    EACH(r, ROWS) {
        Split *row = x + r * BLOCKS;
        EACH(j, BLOCKS)
            row[j] = tile[16 * j + r];
        split_butterfly(row, BLOCKS);
        EACH(k, BLOCKS)
            row[k] = k == 0 ? row[k] : split_times(row[k], twiddles[k].re, twiddles[k].im);
    }
    unzip(x), unzip(x), unzip(x), unzip(x);
    split_butterfly(x, 16);
    EACH(k, 16) {
        union {
            Interleaved whole;
            Piece pieces[ROWS];
        } bins = {from_split(x[k], sign, 1)};
        EACH(r, ROWS)
            out[r * HEIGHT + k] = bins.pieces[r];
    }
}

// Sixteen rows finish their columns together, and are transformed while they are in the L1 cache.
kernel void split_planes(global const Interleaved *in, global Interleaved *out,
                         global const float2 *roots_x, global const float2 *roots_y,
                         local Split *tile, float sign) {
    size_t plane = get_global_id(0) * HEIGHT * BLOCKS;
    Split twiddles[BLOCKS];
    for (size_t k = 0; k < BLOCKS; k++) {
        float2 w[16];
        for (size_t lane = 0; lane < 16; lane++)
            w[lane] = roots_x[k * lane];
        twiddles[k] = to_split((Interleaved){vload16(0, (float *)w), vload16(1, (float *)w)}, -1);
    }
    begin_columns(tile, in + plane, HEIGHT / 16, BLOCKS, BLOCKS, roots_y, sign);
    for (size_t k = 0; k < HEIGHT / 16; k++, tile += WIDTH) {
        for (local Split *column = tile; column < tile + WIDTH; column += 16) {
            Split x[16];
            end_columns(x, column);
            EACH(q, 16)
                column[q] = x[q];
        }
        for (size_t q = 0; q < 16; q += ROWS)
            four_steps((global Piece *)(out + plane + (k + HEIGHT / 16 * q) * BLOCKS), tile + q,
                       twiddles, sign);
    }
}

// `in` may be `out`.
kernel void split_depth(global const Interleaved *in, global Interleaved *out,
                        global const float2 *roots_z, local Split *tile, float sign, float scale) {
    size_t blocks = RUN / 16, first = get_global_id(0) * blocks, step = HEIGHT * BLOCKS;
    begin_columns(tile, in + first, DEPTH / 16, blocks, step, roots_z, sign);
    for (size_t k = 0; k < DEPTH / 16; k++)
        for (size_t block = 0; block < blocks; block++, tile += 16) {
            Split x[16];
            end_columns(x, tile);
            EACH(q, 16)
                out[first + (k + DEPTH / 16 * q) * step + block] = from_split(x[q], sign, scale);
        }
}

#endif
