// The slides' design ("Implementacao da DFT"): one work-item sums one bin, with a sine and a cosine
// for every term. 2D and 3D are rounds of "DFT of each row, then transpose".
// Launch: one work-item a point, in both kernels. The data is rows of N points.
//
// A complex number is a float2: x is its real part and y its imaginary part.

// The slides' cmplx_mult.
float2 times(float2 a, float2 b) {
    return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// `sign` is -1 for the forward transform. For the inverse it is +1, and this is the conjugate of a.
float2 conjugate(float2 a, float sign) {
    return (float2)(a.x, -sign * a.y);
}

// The product angle * n grows to about 2 pi N, where a float has few digits left after the point:
// that is why this step loses accuracy on long rows.
kernel void DFT(global const float2 *timeIn, global float2 *freqOut, uint points, uint N,
                float sign, float scale) {
    uint i = get_global_id(0), k = i % N;
    if (i >= points)
        return;
    global const float2 *row = timeIn + (i - k);
    float angle = -2 * M_PI_F * k / N;
    float2 Xk = 0;
    for (uint n = 0; n < N; n++) {
        float cosine, sine = sincos(angle * n, &cosine);
        Xk += times(row[n], conjugate((float2)(cosine, sine), sign));
    }
    freqOut[i] = Xk * scale;
}

// In 3D this turns the axes (a, b, c) into (c, a, b), so three of them restore the cube.
kernel void transpose(global const float2 *in, global float2 *out, uint points, uint N) {
    uint i = get_global_id(0);
    if (i < points)
        out[i % N * (points / N) + i / N] = in[i];
}
