// Idea: balance the instruction mix. `words` is compute-bound on a GPU, which has twice as many
// units for floats as for integers. So each byte becomes a float at once, and all the sums are
// floats. A conversion instruction is slower still, so a byte is instead put into the bits of the
// float 2^15, where it counts in whole numbers. That bias cancels in each difference.
// The host builds this without denormal numbers, which spares the square root three instructions.
// Launch: blocks of 16 bytes x ITEM_HEIGHT rows. blocks.h lists the arguments and macros.
#include "words.h"

#if PIXEL_BITS > 8 // these sums would not be exact, so the kernel is that of `words`
#include "sobel_blocks.h"
#else
#define UNROLL _Pragma("unroll")

INLINE float biased(uint word, uint byte) {
    return as_float(((byte == 0 ? word << 8 : word >> 8 * (byte - 1)) & 0xFF00) | as_uint(0x1p15f));
}

// Pixels x - 1 to x + 16 of a row.
INLINE void read_row(float p[18], global const pixel *row, uint x, uint width, bool whole) {
    uint4 w = load_words(row, x, width, whole);
    p[0] = biased(row[before(x)], 0);
    p[17] = biased(row[after(x + 15, width)], 0);
    UNROLL for (uint byte = 0; byte < 4; byte++) {
        p[1 + byte] = biased(w.x, byte);
        p[5 + byte] = biased(w.y, byte);
        p[9 + byte] = biased(w.z, byte);
        p[13 + byte] = biased(w.w, byte);
    }
}

// Both masks are separable: first down the columns, then along the row. Adding 2^23 rounds the
// magnitude to a whole number, which is then the float's low byte.
INLINE uint4 edges(const float above[18], const float row[18], const float below[18], float white) {
    float sum[18], difference[18];
    uchar found[16];
    UNROLL for (uint i = 0; i < 18; i++) {
        sum[i] = above[i] + below[i] + 2 * row[i];
        difference[i] = above[i] - below[i];
    }
    UNROLL for (uint i = 0; i < 16; i++) {
        float dx = difference[i] + difference[i + 2] + 2 * difference[i + 1],
              dy = sum[i + 2] - sum[i];
        found[i] = as_uint(fmin(sqrt(dx * dx + dy * dy), white) + 0x1p23f);
    }
    return as_uint4(vload16(0, found));
}

INLINE void find_edges(global const pixel *in, global pixel *out, uint width, uint height,
                       size_t pitch, uint maxval, uint x, uint top, bool whole) {
    float rows[3][18];
    read_row(rows[0], in + before(top) * pitch, x, width, whole);
    read_row(rows[1], in + top * pitch, x, width, whole);
    UNROLL for (uint j = 0; j < ITEM_HEIGHT; j++) {
        uint y = top + j;
        read_row(rows[(j + 2) % 3], in + after(y, height) * pitch, x, width, whole);
        if (whole || y < height)
            store_words(edges(rows[j % 3], rows[(j + 1) % 3], rows[(j + 2) % 3], maxval),
                        out + y * pitch, x, width, whole);
    }
}

// The two calls become two copies of the code, and the first has no tests for the image's edge.
kernel void sobel(global const pixel *restrict in, global pixel *restrict out, uint width,
                  uint height, uint pitch, uint maxval) {
    size_t x = get_global_id(0) * ITEM_WIDTH, top = get_global_id(1) * ITEM_HEIGHT;
    if (x + ITEM_WIDTH <= width && top + ITEM_HEIGHT <= height)
        find_edges(in, out, width, height, pitch, maxval, x, top, true);
    else if (x < width && top < height)
        find_edges(in, out, width, height, pitch, maxval, x, top, false);
}
#endif
