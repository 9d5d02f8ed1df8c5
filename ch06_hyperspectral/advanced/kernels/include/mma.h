// The matrix multiply-accumulate (MMA) of a tensor core: D = A B + C, for 16 skewers in A, 8 pixels
// in B, and 16 bands. The 32 work-items of a warp, its lanes, do it together, and each holds a few
// numbers of every matrix. Lane 4g + t has:
//
//   of A        bands 4t to 4t + 3 of the skewers g and g + 8       C and D    pixel 2t   2t + 1
//   of B        bands 4t to 4t + 3 of pixel g                      skewer g          x      y
//   of C and D  four sums, as on the right                         skewer g + 8      z      w
//
// A fragment has 8 halves for each lane, and serves two such instructions. B is one fragment: a
// lane's four bands for the first, then its four for the second. A is two, one for each, in which
// the two skewers alternate by pairs of bands.
//
// The host sets HAS_MMA to 1 on a device that has the instruction.
typedef struct {
    uint4 lanes[32];
} Fragment;

#define INLINE static inline __attribute__((always_inline))

#if HAS_MMA && GROUP_WIDTH % 32 == 0

// Unrolled, the sums are registers.
#define EACH(i, count) _Pragma("unroll") for (uint i = 0; (i) < (count); (i)++)

typedef uint4 Skewers;
typedef uint2 Pixels;

INLINE Skewers load_skewers(global const Fragment *fragment, uint lane) {
    return fragment->lanes[lane];
}

INLINE void load_pixels(Pixels b[2], global const Fragment *fragment, uint lane) {
    uint4 both = fragment->lanes[lane];
    b[0] = both.lo, b[1] = both.hi;
}

// Starts one line of 128 bytes on its way to the L2 cache.
INLINE void fetch_early(global const Fragment *fragments, uint line) {
    __asm__ volatile("prefetch.global.L2 [%0];" ::"l"((global const uint4 *)fragments + 8 * line));
}

// OpenCL C has no name for the instruction, but NVIDIA's compiler takes its assembly language, PTX.
// A lane gives only its own registers, and the hardware passes them round.
INLINE float4 mma(Skewers a, Pixels b, float4 c) {
    float x, y, z, w;
    __asm__("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
            "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%10, %11, %12, %13};"
            : "=f"(x), "=f"(y), "=f"(z), "=f"(w)
            : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y), "f"(c.x), "f"(c.y),
              "f"(c.z), "f"(c.w));
    return (float4)(x, y, z, w);
}

#else

// The same in plain OpenCL C. A lane reads the other lanes' numbers from the fragment, so that it
// has all 16 bands of its two skewers, and of its two pixels.
#define EACH(i, count) for (uint i = 0; (i) < (count); (i)++)

typedef struct {
    float16 first, second;
} Skewers, Pixels;

void fetch_early(global const Fragment *fragments, uint line) {
    prefetch((global const uint4 *)fragments + 8 * line, 8);
}

float16 two_lanes(global const Fragment *fragment, uint lane) {
    return vload_half16(0, (global const half *)&fragment->lanes[lane]);
}

Skewers load_skewers(global const Fragment *fragment, uint lane) {
    float16 a = two_lanes(fragment, lane / 4 * 4), b = two_lanes(fragment, lane / 4 * 4 + 2);
    return (Skewers){(float16)(a.s014589cd, b.s014589cd), (float16)(a.s2367abef, b.s2367abef)};
}

void load_pixels(Pixels b[2], global const Fragment *fragment, uint lane) {
    float16 v[4];
    EACH(i, 4)
        v[i] = two_lanes(fragment, lane % 4 * 8 + 2 * i);
    b[0] = (Pixels){(float16)(v[0].s012389ab, v[1].s012389ab),
                    (float16)(v[2].s012389ab, v[3].s012389ab)};
    b[1] = (Pixels){(float16)(v[0].s4567cdef, v[1].s4567cdef),
                    (float16)(v[2].s4567cdef, v[3].s4567cdef)};
}

float dot16(float16 a, float16 b) {
    float16 products = a * b; // exact, since two halves have 22 bits
    float8 eight = products.lo + products.hi;
    float4 four = eight.lo + eight.hi;
    return (four.x + four.y) + (four.z + four.w);
}

float4 mma(Skewers a, Pixels b, float4 c) {
    return c + (float4)(dot16(a.first, b.first), dot16(a.first, b.second), dot16(a.second, b.first),
                        dot16(a.second, b.second));
}

#endif
