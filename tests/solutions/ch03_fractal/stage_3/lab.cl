// Stage 3: few work-groups, 16 pixels for each load, and 64 bits only once for each of those.
enum { ITEMS = 128 };

kernel void sum(global const uchar *in, uint width, uint height, uint threshold,
                global ulong *partial) {
    uint item = get_local_id(0), across = (width + 15) / 16;
    ulong sums[6] = {0};
    for (uint y = get_group_id(0); y < height; y += get_num_groups(0)) {
        uint area = 0, xs = 0;
        for (uint block = item; block < across; block += ITEMS) {
            uint4 loaded = ((global const uint4 *)in)[y * across + block];
            uint words[4] = {loaded.x, loaded.y, loaded.z, loaded.w}, left = 16 * block, packed = 0;
            for (uint i = 0; i < 16; i++) // the sums of 1, i and i i have 8, 8 and 16 bits
                packed +=
                    (words[i / 4] >> i % 4 * 8 & 255) >= threshold ? 1 | i << 8 | i * i << 16 : 0;
            for (uint i = width - left; i < 16; i++) // the padding does not count
                packed -=
                    in[16 * (y * across + block) + i] >= threshold ? 1 | i << 8 | i * i << 16 : 0;
            uint count = packed & 255, sum = packed >> 8 & 255;
            area += count;
            xs += count * left + sum;
            sums[3] += (ulong)left * (count * left + 2 * sum) + (packed >> 16);
        }
        sums[0] += area;
        sums[1] += xs;
        sums[2] += (ulong)y * area;
        sums[4] += (ulong)y * xs;
        sums[5] += (ulong)(y * y) * area;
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
