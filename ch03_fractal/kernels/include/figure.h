// What every kernel of this chapter is given.
//
// Macros  PIXEL_BITS  8 or 16
//         DARK        1 if the foreground is the pixels below the threshold, else 0
//         BLOCK       pixels to load at once: 64 from the host's own image; or 16 from a copy, in
//                     which `pitch`, the pixels from row to row, is a multiple of 16
//         GROUP       the work-items of one work-group, a power of 2
// Range   2D, in groups of GROUP x 1. Its first side is rounded up, so an item may have no work.
#if PIXEL_BITS == 8
typedef uchar pixel;
#else
typedef ushort pixel;
#endif

// The foreground of one row: its x added up, its pixels, the first and the last.
typedef struct {
    ulong sum_x;
    uint count, left, right, unused;
} Row;

// A call costs more than the small helpers of this chapter do, and a compiler may not see that.
#define INLINE static inline __attribute__((always_inline))

INLINE bool is_foreground(pixel value, uint threshold) {
    return (value >= threshold) != DARK;
}

INLINE uint divide_up(uint n, uint divisor) {
    return (n + divisor - 1) / divisor;
}
