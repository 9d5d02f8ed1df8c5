// What the kernels of both kinds of mask share. A range is 2D, in work-groups along a row. Its
// width is rounded up to whole groups, so a work-item may have no work.

// The foreground of one row: its x added up, its pixels, the first and the last.
typedef struct {
    ulong sum_x;
    uint count, left, right, unused;
} Row;

// A call costs more than the small helpers of this chapter do, and a compiler may not see that.
#define INLINE static inline __attribute__((always_inline))

INLINE uint divide_up(uint n, uint divisor) {
    return (n + divisor - 1) / divisor;
}
