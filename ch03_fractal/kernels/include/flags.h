// Binarises many pixels at once, in 32-bit words. DEFINE_FOREGROUND(N) makes foregroundN(), which
// turns 4 N pixels into as many bytes that are 0x80 for foreground and else 0.
//
// The comparison is an addition: a pixel's low bits plus the threshold's complement carry into the
// pixel's top bit, and never into the next pixel. That carry and the top bit together settle it.
#if PIXEL_BITS == 8
typedef uchar pixel;
#else
typedef ushort pixel;
#endif

INLINE bool is_foreground(pixel value, uint threshold) {
    return (value >= threshold) != DARK;
}

#define MIDDLE (1u << (PIXEL_BITS - 1))
#define EACH (PIXEL_BITS == 8 ? 0x01010101u : 0x00010001u)

#define DEFINE_FOREGROUND(N)                                                                       \
    typedef uint##N __attribute__((aligned(BLOCK == 16 ? 16 : 1))) stored##N;                      \
                                                                                                   \
    INLINE uint##N light##N(uint##N words, uint threshold) {                                       \
        uint low = threshold <= MIDDLE ? UINT_MAX : 0, rest = (low ? 1 : 2) * MIDDLE - threshold;  \
        uint##N carries = (words & ~(MIDDLE * EACH)) + rest * EACH;                                \
        return (words & carries) | ((words | carries) & low);                                      \
    }                                                                                              \
                                                                                                   \
    INLINE uint##N foreground##N(global const pixel *pixels, uint threshold) {                     \
        global const stored##N *words = (global const stored##N *)pixels;                          \
        uint##N a = light##N(words[0], threshold);                                                 \
        if (PIXEL_BITS == 16) { /* two words of pixels make one of bytes */                        \
            uint##N b = light##N(words[1], threshold);                                             \
            uint##N even = (uint##N)(a.even, b.even), odd = (uint##N)(a.odd, b.odd);               \
            a = (even >> 8 & 0x80) | (even >> 16 & 0x8000) | (odd << 8 & 0x800000) |               \
                (odd & 0x80000000);                                                                \
        }                                                                                          \
        return (DARK ? ~a : a) & 0x80808080;                                                       \
    }

DEFINE_FOREGROUND(4)
