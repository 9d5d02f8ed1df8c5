// A complex number is a float2: x is its real part and y its imaginary part.
// Every kernel of this chapter has a 1D range, rounded up to whole work-groups.

// The slides' cmplx_mult.
float2 times(float2 a, float2 b) {
    return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

float2 times_i(float2 a) {
    return (float2)(-a.y, a.x);
}

float2 conjugate(float2 a) {
    return (float2)(a.x, -a.y);
}
