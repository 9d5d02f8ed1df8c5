// Stage 2: a work-group for each row, and a tree.
enum { ITEMS = 128 };

kernel void sum(global const uchar *in, uint width, uint height, uint threshold,
                global ulong *partial) {
    uint item = get_local_id(0);
    ulong y = get_group_id(0), sums[6] = {0};
    for (ulong x = item; x < width; x += ITEMS) {
        if (in[y * width + x] >= threshold) {
            sums[0] += 1;
            sums[1] += x;
            sums[2] += y;
            sums[3] += x * x;
            sums[4] += x * y;
            sums[5] += y * y;
        }
    }
    local ulong tree[6][ITEMS];
    for (int k = 0; k < 6; k++)
        tree[k][item] = sums[k];
    for (uint span = ITEMS / 2; span > 0; span /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < span)
            for (int k = 0; k < 6; k++)
                tree[k][item] += tree[k][item + span];
    }
    for (int k = 0; k < 6 && item == 0; k++)
        partial[6 * get_group_id(0) + k] = tree[k][0];
}
