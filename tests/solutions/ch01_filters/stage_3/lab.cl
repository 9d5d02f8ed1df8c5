// Stage 3: a work-item makes 8 pixels of a column, which share their inputs in registers.
enum { WIDTH = 32, HEIGHT = 64, PIXELS = 8 };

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
    for (int i = 0; i < 15; i++) {
        float column[PIXELS + 14];
        for (int r = 0; r < PIXELS + 14; r++)
            column[r] = tile[PIXELS * y + r][x + i];
#pragma unroll
        for (int j = 0; j < 15; j++)
            for (int k = 0; k < PIXELS; k++)
                sums[k] += weights[15 * j + i] * column[j + k];
    }
    for (int k = 0; k < PIXELS; k++)
        if (left + x < width && top + PIXELS * y + k < height)
            out[(top + PIXELS * y + k) * width + left + x] =
                clamp(((int)sums[k] + 128) >> 8, 0, 255);
}
