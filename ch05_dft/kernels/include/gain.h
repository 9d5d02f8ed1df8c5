// The middle of `lowpass` and `highpass`: multiplies each bin by the Gaussian, or by one minus it.
// A Gaussian is the product of one for each axis, and the host gives those as tables.
// Launch: one work-item a point.
kernel void gain(global const float2 *in, global float2 *out, uint points, uint width, uint height,
                 global const float *by_x, global const float *by_y, global const float *by_z,
                 uint high) {
    uint i = get_global_id(0), row = i / width;
    if (i >= points)
        return;
    float gaussian = by_x[i % width] * by_y[row % height] * by_z[row / height];
    out[i] = in[i] * (high ? 1 - gaussian : gaussian);
}
