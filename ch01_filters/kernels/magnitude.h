// Sobel's last move, min(maxval, round(sqrt(dx * dx + dy * dy))), with the same answer on every
// device. It is a macro so that one text serves single pixels (N is empty) and vectors (N is 16).
//
// OpenCL lets sqrt be wrong by 3 units in the last place. Below 256 that never changes the rounded
// result. With 16 bits it can, so integers check the guess: r is right exactly when the excess
// dx^2 + dy^2 - r^2 lies in (-r, r]. The squares wrap round, but the small excess comes out right.
#define DEFINE_MAGNITUDE(N)                                                                        \
    int##N magnitude##N(int##N dx, int##N dy, uint maxval) {                                       \
        float##N x = convert_float##N(dx), y = convert_float##N(dy);                               \
        int##N r = convert_int##N(sqrt(x * x + y * y) + 0.5f);                                     \
        if (PIXEL_BITS > 8) {                                                                      \
            uint##N a = as_uint##N(dx), b = as_uint##N(dy), c = as_uint##N(r);                     \
            int##N excess = as_int##N(a * a + b * b - c * c);                                      \
            r = excess > r ? r + 1 : excess <= -r && r > 0 ? r - 1 : r;                            \
        }                                                                                          \
        return min(r, (int##N)maxval);                                                             \
    }

DEFINE_MAGNITUDE()
DEFINE_MAGNITUDE(16)
