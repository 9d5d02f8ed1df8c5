// magnitude() of sobel_1_original.cl, and magnitude16() for vectors. It is a macro so that one text
// serves each length N, and it is written for speed in two ways. Adding 2^23 to a float rounds it
// to a whole number, which is then the float's low bits. And the squares are left to wrap round in
// 32 bits, since the small excess still comes out right.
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
DEFINE_MAGNITUDE(16)
