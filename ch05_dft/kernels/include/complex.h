// A complex number is a float2: x is its real part and y its imaginary part.
//
// Every kernel of this chapter starts with the arguments `in` and `out`, and has a range that is
// rounded up to whole work-groups. Those that transform end with `sign`, which is -1 forward and
// +1 inverse, and `scale`, by which they multiply their results.
#ifndef COMPLEX_H
#define COMPLEX_H

#define INLINE static inline __attribute__((always_inline))

// The slides' cmplx_mult.
INLINE float2 times(float2 a, float2 b) {
    return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// The inverse is the forward transform with its input and its output conjugated. So all tables and
// constants are the forward ones, and points pass through this on their way in and out.
INLINE float2 conjugate(float2 a, float sign) {
    return (float2)(a.x, -sign * a.y);
}

#endif
