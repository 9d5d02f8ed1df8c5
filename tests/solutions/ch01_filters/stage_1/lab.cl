// Stage 1: one work-item for each pixel.
kernel void convolve(global const uchar *in, global const int *weights, global uchar *out,
                     int width, int height) {
    int x = get_global_id(0), y = get_global_id(1), sum = 128;
    if (x >= width || y >= height)
        return;
    for (int j = 0; j < 15; j++)
        for (int i = 0; i < 15; i++)
            sum += weights[15 * j + i] *
                   in[clamp(y + j - 7, 0, height - 1) * width + clamp(x + i - 7, 0, width - 1)];
    out[y * width + x] = clamp(sum >> 8, 0, 255);
}
