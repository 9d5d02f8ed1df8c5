// A tile of 64 x 64 pixels and its halo are loaded once, as floats. Then register tiling: an output
// column of ROWS pixels shares its ROWS + 14 inputs, so a load serves many multiply-adds.
//
// Floats are exact here, since every sum is a multiple of 1/256 below 2^15. The host has divided
// the weights by 256, and stored them column after column.
enum { RADIUS = 7, SIDE = 15, TILE = 64, WIDE = TILE + 2 * RADIUS };

// Launch: work-groups of 64 x 4 for each tile. A work-item makes 16 pixels of one column.
kernel void convolve_gpu(global const uchar *in, constant float *weights, global uchar *out,
                         int width, int height) {
    enum { ROWS = 16 };
    local float tile[WIDE][WIDE];
    int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
    int x = get_local_id(0), y = get_local_id(1) * ROWS, item = get_local_id(1) * TILE + x;
#pragma unroll
    for (int turn = 0; turn < (WIDE * WIDE + 255) / 256; turn++) {
        int i = turn * 256 + item, row = i / WIDE, column = i % WIDE;
        if (row < WIDE)
            tile[row][column] = in[clamp(top + row - RADIUS, 0, height - 1) * width +
                                   clamp(left + column - RADIUS, 0, width - 1)];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    float sums[ROWS];
#pragma unroll
    for (int r = 0; r < ROWS; r++)
        sums[r] = 0.5f;
    for (int i = 0; i < SIDE; i++) {
        float column[ROWS + SIDE - 1];
#pragma unroll
        for (int r = 0; r < ROWS + SIDE - 1; r++)
            column[r] = tile[y + r][x + i];
#pragma unroll
        for (int j = 0; j < SIDE; j++)
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                sums[r] += weights[i * SIDE + j] * column[r + j];
    }
#pragma unroll
    for (int r = 0; r < ROWS; r++)
        if (left + x < width && top + y + r < height)
            out[(top + y + r) * width + left + x] = (uchar)clamp(sums[r], 0.0f, 255.0f);
}

// Launch: one work-item for each tile. It makes 16 columns of 4 pixels at a time, as vectors.
kernel void convolve_cpu(global const uchar *in, constant float *weights, global uchar *out,
                         int width, int height) {
    enum { ROWS = 4, PITCH = TILE + 16 };
    float tile[WIDE][PITCH];
    int left = get_global_id(0) * TILE, top = get_global_id(1) * TILE;
    for (int y = 0; y < WIDE; y++) {
        global const uchar *row = in + clamp(top + y - RADIUS, 0, height - 1) * width;
        if (left >= RADIUS && left - RADIUS + PITCH <= width)
            for (int x = 0; x < PITCH; x += 16)
                vstore16(convert_float16(vload16(0, row + left + x - RADIUS)), 0, &tile[y][x]);
        else
            for (int x = 0; x < PITCH; x++)
                tile[y][x] = row[clamp(left + x - RADIUS, 0, width - 1)];
    }

    for (int y = 0; y < min((int)TILE, height - top); y += ROWS) {
        for (int x = 0; x < min((int)TILE, width - left); x += 16) {
            float16 sums[ROWS];
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                sums[r] = 0.5f;
            for (int i = 0; i < SIDE; i++) {
#pragma unroll
                for (int j = 0; j < SIDE; j++)
#pragma unroll
                    for (int r = 0; r < ROWS; r++)
                        sums[r] += weights[i * SIDE + j] * vload16(0, &tile[y + r + j][x + i]);
            }
#pragma unroll
            for (int r = 0; r < ROWS; r++) {
                if (top + y + r >= height)
                    continue;
                uchar16 pixels =
                    convert_uchar16(clamp(convert_int16(sums[r]), (int16)0, (int16)255));
                global uchar *to = out + (top + y + r) * width + left + x;
                if (left + x + 16 <= width)
                    vstore16(pixels, 0, to);
                else
                    for (int k = 0; k < width - left - x; k++)
                        to[k] = ((uchar *)&pixels)[k];
            }
        }
    }
}
