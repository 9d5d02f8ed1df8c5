// What the kernels of unmixing are given. ../../unmix.h explains Q, R and y.
//
// Arguments  cube      as in strip.h, with each spectrum divided by its largest magnitude
//            scales    those magnitudes, or 0 for a pixel that is invalid or set aside
//            rows      MATERIALS rows of strip.bands numbers, usually those of Q
//            triangle  R, with column j at j * MATERIALS
//            y         a plane for each row: a spectrum's dot product with it. Then the planes
//                      OUTSIDE and WHOLE: the squares of its part outside the rows, and of all of
//                      it
//            shares    a plane for each material, and then that of |residual| / |pixel|
// Macros     MATERIALS
//            ITEM_WIDTH   the bands in a vector: 8 on a CPU, and 4 on a GPU
//            ITEM_HEIGHT  the pixels in a vector, `lanes`: 8 on a CPU, and 1 on a GPU
//
// A plane has one number for each pixel, so adjacent work-items access adjacent addresses. This
// layout is called a structure of arrays.
#include "strip.h"

enum { OUTSIDE = MATERIALS, WHOLE };

// A plane is padded to whole vectors.
#define PLANE(k) ((size_t)(k) * ((strip.end + 7) / 8 * 8))

#if ITEM_HEIGHT == 8
typedef float8 lanes;
typedef int8 flags;
#define ALL(f) all(f)
#else
typedef float lanes;
typedef int flags;
#define ALL(f) (f)
#endif

// This work-item's pixels in plane k.
#define LANES_OF(planes, k) (planes)[PLANE(k) / ITEM_HEIGHT + get_global_id(0)]

// EACH(i, from, to) is a loop over some of the materials. Once its loops are unrolled, a small
// array has only constant indices, and can live in registers. A compiler unrolls an inner loop
// reliably only if its bounds are constants, so this goes over all the materials, and the test
// drops out.
// NOLINTBEGIN(bugprone-macro-parentheses): `i` is a name that the macro declares
#if MATERIALS <= 12 // more would take too long to compile
#define EACH(i, from, to)                                                                          \
    _Pragma("unroll") for (int i = 0; i < MATERIALS; i++) if (i >= (from) && i < (to))
#else
#define EACH(i, from, to) for (int i = (from); i < (to); i++)
#endif
// NOLINTEND(bugprone-macro-parentheses)

#define INLINE static inline __attribute__((always_inline))
