// Sobel's last move, min(maxval, round(sqrt(dx * dx + dy * dy))), with the same answer on every
// device. It is a macro so that one text serves single pixels (N is empty) and vectors.
//
// Adding 2^23 to a float rounds it to a whole number, which is then the float's low bits.
//
// OpenCL lets sqrt be wrong by 3 units in the last place. Below 256 that never changes the rounded
// result. With 16 bits it can, so integers check the guess: r is right exactly when the excess
// dx^2 + dy^2 - r^2 lies in (-r, r]. The squares wrap round, but the small excess comes out right.
#define DEFINE_MAGNITUDE(N)                                                                        \
    INLINE int##N magnitude##N(float##N dx, float##N dy, uint maxval) {                            \
        int##N r = as_int##N(sqrt(dx * dx + dy * dy) + 0x1p23f) & 0x7FFFFF, white = maxval;        \
        if (PIXEL_BITS > 8) {                                                                      \
            uint##N a = as_uint##N(convert_int##N(dx)), b = as_uint##N(convert_int##N(dy));        \
            int##N excess = as_int##N(a * a + b * b - as_uint##N(r) * as_uint##N(r));              \
            r = excess > r ? r + 1 : excess <= -r && r > 0 ? r - 1 : r;                            \
        }                                                                                          \
        return r < white ? r : white;                                                              \
    }

DEFINE_MAGNITUDE()
DEFINE_MAGNITUDE(4)
DEFINE_MAGNITUDE(16)
