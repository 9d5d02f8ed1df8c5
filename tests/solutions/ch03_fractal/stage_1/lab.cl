// Stage 1: a work-item for each row.
kernel void sum(global const uchar *in, uint width, uint height, uint threshold,
                global ulong *partial) {
    ulong y = get_global_id(0), sums[6] = {0};
    if (y >= height)
        return;
    for (ulong x = 0; x < width; x++) {
        if (in[y * width + x] >= threshold) {
            sums[0] += 1;
            sums[1] += x;
            sums[2] += y;
            sums[3] += x * x;
            sums[4] += x * y;
            sums[5] += y * y;
        }
    }
    for (int k = 0; k < 6; k++)
        partial[6 * y + k] = sums[k];
}
