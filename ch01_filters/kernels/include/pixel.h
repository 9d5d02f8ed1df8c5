// What every kernel of this chapter is given.
//
// Arguments   in, out        the images; pixel (x, y) is at [y * pitch + x]
//             width, height  their size in pixels
//             pitch          pixels from one row's start to the next; at least `width`
//             maxval         the value of white
//             partial        only in a step of two kernels: a `wide` for each pixel
//             bit            only in bitplane, in the place of `partial`
// Macros      PIXEL_BITS     8 or 16
//             ITEM_WIDTH, ITEM_HEIGHT    the block of pixels that one work-item writes
//             GROUP_WIDTH, GROUP_HEIGHT  the work-items of one work-group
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
