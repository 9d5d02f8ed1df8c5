// Stage 3: 16 pixels for each load, with their sums taken from the first of them.
enum { ITEMS = 128 };

kernel void sum(global const uchar *in, uint width, uint height, uint threshold,
                global ulong *partial) {
    uint y = get_group_id(0), item = get_local_id(0), across = (width + 15) / 16, area = 0, xs = 0;
    ulong squares = 0;
    for (uint block = item; block < across; block += ITEMS) {
        uint4 loaded = ((global const uint4 *)in)[y * across + block];
        uint words[4] = {loaded.x, loaded.y, loaded.z, loaded.w}, left = 16 * block, packed = 0;
        for (uint i = 0; i < 16; i++) // the sums of 1, i and i i have 8, 8 and 16 bits
            packed += (words[i / 4] >> i % 4 * 8 & 255) >= threshold ? 1 | i << 8 | i * i << 16 : 0;
        for (uint i = width - left; i < 16; i++) // the padding does not count
            packed -= in[16 * (y * across + block) + i] >= threshold ? 1 | i << 8 | i * i << 16 : 0;
        uint count = packed & 255, sum = packed >> 8 & 255;
        area += count;
        xs += count * left + sum;
        squares += (ulong)left * (count * left + 2 * sum) + (packed >> 16);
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
