// The matrix multiply-accumulate (MMA) of a tensor core: D = A B + C, for 16 skewers, 8 pixels and
// 16 bands. The 32 work-items of a warp, its lanes, do it together, and each holds a few numbers of
// every matrix. The host sets HAS_MMA to 1 on a device that has the instruction.
//
//   a fragment: 8 skewers or pixels      the sums C and D: lane 4g + t has x, y, z and w
//
//     bands   0-3  4-7  8-11 12-15           pixel   2t  2t + 1
//     0:      lane 0    1    2    3       skewer g    x    y
//     1:      lane 4    5    6    7   skewer g + 8    z    w
//     ...
//
// A is two fragments and B is one. `a_part` and `b_part` choose the high or the low halves of each.
enum { HIGH, LOW };
typedef struct {
    uint4 lanes[32]; // four high halves, then four low ones
} Fragment;

#define INLINE static inline __attribute__((always_inline))

#if HAS_MMA && GROUP_WIDTH % 32 == 0

// Unrolled, the sums are registers, and the compiler loads each fragment only once.
#define EACH(i, count) _Pragma("unroll") for (uint i = 0; (i) < (count); (i)++)

// OpenCL C has no name for the instruction, but NVIDIA's compiler takes its assembly language, PTX.
// A lane gives only its own registers, and the hardware passes them round.
INLINE float4 mma(global const Fragment *a, int a_part, global const Fragment *b, int b_part,
                  float4 c, uint lane) {
    uint4 upper = a[0].lanes[lane], lower = a[1].lanes[lane], column = b->lanes[lane];
    uint4 rows = a_part == HIGH ? (uint4)(upper.xy, lower.xy) : (uint4)(upper.zw, lower.zw);
    uint2 bands = b_part == HIGH ? column.xy : column.zw;
    float x, y, z, w;
    __asm__("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
            "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%10, %11, %12, %13};"
            : "=f"(x), "=f"(y), "=f"(z), "=f"(w)
            : "r"(rows.x), "r"(rows.z), "r"(rows.y), "r"(rows.w), "r"(bands.x), "r"(bands.y),
              "f"(c.x), "f"(c.y), "f"(c.z), "f"(c.w));
    return (float4)(x, y, z, w);
}

#else

#define EACH(i, count) for (uint i = 0; (i) < (count); (i)++)

// All 16 bands of one of a fragment's skewers or pixels.
float16 bands_of(global const Fragment *fragment, uint vector, int part) {
    global const half *halves = (global const half *)&fragment->lanes[4 * vector];
    return (float16)(vload_half4(part, halves), vload_half4(2 + part, halves),
                     vload_half4(4 + part, halves), vload_half4(6 + part, halves));
}

float dot16(float16 a, float16 b) {
    float16 products = a * b; // exact, since two halves have 22 bits
    float8 eight = products.lo + products.hi;
    float4 four = eight.lo + eight.hi;
    return (four.x + four.y) + (four.z + four.w);
}

// The same in plain OpenCL C, where a lane reads the other lanes' numbers from memory.
float4 mma(global const Fragment *a, int a_part, global const Fragment *b, int b_part, float4 c,
           uint lane) {
    float16 upper = bands_of(a, lane / 4, a_part), lower = bands_of(a + 1, lane / 4, a_part);
    float16 left = bands_of(b, lane % 4 * 2, b_part), right = bands_of(b, lane % 4 * 2 + 1, b_part);
    return c + (float4)(dot16(upper, left), dot16(upper, right), dot16(lower, left),
                        dot16(lower, right));
}

#endif
