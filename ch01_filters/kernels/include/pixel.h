// What the kernels of this chapter are given. Each takes only what it reads, in this order.
//
// Arguments   in, out        the images; pixel (x, y) is at [y * width + x]
//             width, height  their size in pixels
//             maxval         the value of white; Gauss does not need it
// Macros      PIXEL_BITS     8 or 16
//             GROUP_WIDTH, GROUP_HEIGHT  in `tiled`: the work-items of one work-group
//             ITEM_HEIGHT                in `vectors`: the rows that one work-item writes
// Range       2D, rounded up to whole work-groups, so an item may lie outside the image

// A `wide` has room for a weighted sum of pixels, with its sign.
#if PIXEL_BITS == 8
typedef uchar pixel;
typedef short wide;
#else
typedef ushort pixel;
typedef int wide;
#endif

// A call costs more than the small helpers of this chapter do, and a compiler may not see that.
#define INLINE static inline __attribute__((always_inline))

// The neighbours of row or column i, of n. At the border the edge repeats.
INLINE uint before(uint i) {
    return max(i, 1u) - 1;
}

INLINE uint after(uint i, uint n) {
    return min(i + 1, n - 1);
}
