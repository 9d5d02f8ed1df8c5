// Stage 2: a work-group for each row, three sums, and a tree.
enum { ITEMS = 128 };

kernel void sum(global const uchar *in, uint width, uint height, uint threshold,
                global ulong *partial) {
    uint y = get_group_id(0), item = get_local_id(0), area = 0, xs = 0;
    ulong squares = 0;
    for (uint x = item; x < width; x += ITEMS) {
        if (in[y * width + x] >= threshold) {
            area += 1;
            xs += x;
            squares += x * x;
        }
    }
    local ulong tree[3][ITEMS];
    tree[0][item] = area, tree[1][item] = xs, tree[2][item] = squares;
    for (uint span = ITEMS / 2; span > 0; span /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 3 && item < span; k++)
            tree[k][item] += tree[k][item + span];
    }
    if (item == 0) {
        ulong sums[6] = {tree[0][0], tree[1][0],     y * tree[0][0],
                         tree[2][0], y * tree[1][0], (ulong)y * y * tree[0][0]};
        for (int k = 0; k < 6; k++)
            partial[6 * y + k] = sums[k];
    }
}
