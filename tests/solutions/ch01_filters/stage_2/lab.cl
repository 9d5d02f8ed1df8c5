// Stage 2: a tile of floats, and each weight serves 8 pixels that lie 32 apart in a row.
enum { WIDTH = 256, HEIGHT = 8, PIXELS = 8 };

kernel void convolve(global const uchar *in, global const float *weights, global uchar *out,
                     int width, int height) {
    local float tile[HEIGHT + 14][WIDTH + 14];
    int left = get_group_id(0) * WIDTH, top = get_group_id(1) * HEIGHT;
    int x = get_local_id(0), y = get_local_id(1);
    for (int j = y; j < HEIGHT + 14; j += 8)
        for (int i = x; i < WIDTH + 14; i += 32)
            tile[j][i] =
                in[clamp(top + j - 7, 0, height - 1) * width + clamp(left + i - 7, 0, width - 1)];
    barrier(CLK_LOCAL_MEM_FENCE);

    float sums[PIXELS] = {0};
    for (int j = 0; j < 15; j++)
        for (int i = 0; i < 15; i++)
            for (int k = 0; k < PIXELS; k++)
                sums[k] += weights[15 * j + i] * tile[y + j][x + 32 * k + i];
    for (int k = 0; k < PIXELS; k++)
        if (left + x + 32 * k < width && top + y < height)
            out[(top + y) * width + left + x + 32 * k] = clamp(((int)sums[k] + 128) >> 8, 0, 255);
}
