// Bluestein's method, for a length with a prime factor above 13. Since 2kn = k^2 + n^2 - (k - n)^2,
//
//   X[k] = chirp[k] * sum of (x[n] * chirp[n]) * conjugate(chirp[k - n])
//
// with chirp[n] = exp(-+pi i n^2 / length). The sum is a convolution, which FFTs of any `padded`
// length of at least 2 * length - 1 can do:  chirp_in, FFT, apply_filter, FFT, chirp_out.
// The second FFT must be an inverse, so its input and output are conjugated.
// Launch: one work-item for each point written.

// Run once. The FFT of this, divided by `padded`, is the filter.
kernel void make_filter(global const float2 *chirp, global float2 *out, uint length, uint padded) {
    uint n = get_global_id(0), distance = min(n, padded - n);
    if (n < padded)
        out[n] = distance < length ? conjugate(chirp[distance]) : (float2)0;
}

kernel void chirp_in(global const float2 *in, global float2 *out, uint points, uint length,
                     uint stride, uint padded, global const float2 *chirp) {
    uint i = get_global_id(0), n = i / stride % padded, block = i / stride / padded;
    if (i < points)
        out[i] = n < length ? times(in[(block * length + n) * stride + i % stride], chirp[n])
                            : (float2)0;
}

kernel void apply_filter(global float2 *data, uint points, uint stride, uint padded,
                         global const float2 *filter) {
    uint i = get_global_id(0);
    if (i < points)
        data[i] = conjugate(times(data[i], filter[i / stride % padded]));
}

kernel void chirp_out(global const float2 *in, global float2 *out, uint points, uint length,
                      uint stride, uint padded, global const float2 *chirp, float scale) {
    uint i = get_global_id(0), k = i / stride % length, block = i / stride / length;
    if (i < points)
        out[i] = times(conjugate(in[(block * padded + k) * stride + i % stride]), chirp[k]) * scale;
}
