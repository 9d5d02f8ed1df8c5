// The transform of a few points in registers, which is called a butterfly. Every size and index
// here is a constant once the compiler has inlined and unrolled, so only the arithmetic is left.
//
// The including file defines `point`: a vector whose lower half holds real parts and whose upper
// half holds imaginary parts. That is one number in a float2, and several in a wider vector.
#include "complex.h"

#define MAX_RADIX 20
#define FOR_RADICES(F) F(2) F(3) F(4) F(5) F(7) F(8) F(11) F(13) F(16) // those with a kernel

// A loop with no trace left of it. Plain `#pragma unroll` would let Clang unroll a helper's loop
// partly, before inlining shows its count, and the arrays would then stay in memory.
#define UNROLL _Pragma("clang loop unroll(full)")
#define EACH(i, count) UNROLL for (uint i = 0; (i) < (count); (i)++)

// exp(-2 pi i k / n). Integers split off the nearest quarter turn exactly, and Taylor's series does
// the rest, which is at most an eighth. For constants the compiler works all this out.
INLINE float2 root(uint k, uint n) {
    uint quarters = (uint)(k * (4.0f / n) + 0.5f);
    float x = (int)(quarters * n - 4 * k) * (M_PI_2_F / n), xx = x * x;
    float cosine = 1.0f / 24 - xx * (1.0f / 720 - xx * (1.0f / 40320 - xx * (1.0f / 3628800)));
    float sine = 1.0f / 6 - xx * (1.0f / 120 - xx * (1.0f / 5040 - xx * (1.0f / 362880)));
    cosine = 1 - xx * (0.5f - xx * cosine);
    sine = x - x * xx * sine;
    float2 w = quarters & 1 ? (float2)(sine, -cosine) : (float2)(cosine, sine);
    return quarters & 2 ? -w : w;
}

// `a` times one factor in its lower half and another in its upper half. A CPU with registers of 16
// floats does that in one instruction, and any other device is better off with the halves apart.
INLINE point times_halves(point a, float low, float high) {
#ifdef __AVX512F__
    return a * (point)(((point)low).lo, ((point)high).hi);
#else
    return (point)(a.lo * low, a.hi * high);
#endif
}

INLINE point turn(point a, float2 w) {
#ifdef __AVX512F__
    return a * w.x + (point)(a.hi, a.lo) * times_halves(w.y, -1, 1);
#else
    return (point)(a.lo * w.x - a.hi * w.y, a.lo * w.y + a.hi * w.x);
#endif
}

INLINE point times_i(point a) {
    return times_halves((point)(a.hi, a.lo), -1, 1);
}

// The direct sum for an odd R. Points j and R - j meet the same cosines and opposite sines, and so
// do bins k and R - k, which leaves a quarter of the products.
INLINE void odd_butterfly(point *x, const uint R) {
    point first = x[0], sums[6], differences[6];
    float2 roots[13];
    EACH(j, R)
        roots[j] = root(j, R);
    EACH(j, R / 2) {
        sums[j] = x[1 + j] + x[R - 1 - j];
        differences[j] = x[1 + j] - x[R - 1 - j];
        x[0] += sums[j];
    }
    EACH(k, R / 2) {
        point even = first, odd = 0;
        EACH(j, R / 2) {
            float2 w = roots[(1 + j) * (1 + k) % R];
            even += sums[j] * w.x;
            odd += differences[j] * w.y;
        }
        x[1 + k] = even + times_i(odd);
        x[R - 1 - k] = even - times_i(odd);
    }
}

// R is 4, or a prime up to 13.
INLINE void small_butterfly(point *x, const uint R) {
    if (R == 2) {
        point sum = x[0] + x[1];
        x[1] = x[0] - x[1];
        x[0] = sum;
    } else if (R == 4) {
        point a = x[0] + x[2], b = x[0] - x[2], c = x[1] + x[3], d = times_i(x[1] - x[3]);
        x[0] = a + c, x[1] = b - d, x[2] = a - c, x[3] = b + d;
    } else {
        odd_butterfly(x, R);
    }
}

// Stockham's stage once more, on N points in registers. Two of its twiddles need no product.
INLINE void register_stage(point *x, const uint N, const uint done, const uint R) {
    if (R == 1)
        return;
    point out[MAX_RADIX];
    EACH(b, N / R) {
        point y[13];
        EACH(j, R)
            y[j] = x[b + N / R * j];
        small_butterfly(y, R);
        EACH(k, R) {
            uint p = b / done, q = b % done, t = p * k * done;
            out[q + done * (R * p + k)] = t == 0       ? y[k]
                                          : 4 * t == N ? -times_i(y[k])
                                                       : turn(y[k], root(t, N));
        }
    }
    EACH(i, N)
        x[i] = out[i];
}

INLINE uint first_factor(const uint n) {
    return n % 4 == 0 ? 4 : n % 2 == 0 ? 2 : n % 3 == 0 ? 3 : n;
}

// R is at most MAX_RADIX, and neither 17 nor 19. None needs more than three stages: 18 = 2 * 3 * 3.
INLINE void butterfly(point *x, const uint R) {
    const uint a = first_factor(R), b = first_factor(R / a);
    register_stage(x, R, 1, a);
    register_stage(x, R, a, b);
    register_stage(x, R, a * b, R / a / b);
}
