// A reduction in three levels, each as narrow as its sums allow. A block of 16 x 32 pixels is
// summed in 32 bits, with coordinates from its own corner. A work-item moves its blocks' sums to
// the image's origin, in 64 bits. Each work-group leaves six sums for the host to add up.
enum { ROWS = 32, ITEMS = 256 };

static uint total(uint16 v) {
    uint8 eight = v.lo + v.hi;
    uint4 four = eight.lo + eight.hi;
    return four.x + four.y + four.z + four.w;
}

// A column's sums of 1, y and y y take 6, 9 and 14 bits, so one addition makes all three.
static void add_block(global const uchar *in, uint width, uint height, uint threshold, uint block,
                      ulong sums[6]) {
    uint across = (width + 15) / 16, left = block % across * 16, top = block / across * ROWS;
    global const uint4 *column = (global const uint4 *)in + top * across + left / 16;
    uint16 packed = 0, x = (uint16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
#define ADD_ROW(y)                                                                                 \
    packed += convert_uint16(as_uchar16(column[(y)*across])) >= threshold                          \
                  ? (uint16)(1 | (y) << 6 | (y) * (y) << 15)                                       \
                  : 0
    if (top + ROWS <= height) {
#pragma unroll
        for (uint y = 0; y < ROWS; y++)
            ADD_ROW(y);
    } else {
        for (uint y = 0; y < height - top; y++)
            ADD_ROW(y);
    }
    packed = left + x < width ? packed : 0;

    uint16 counts = packed & 63, ys = packed >> 6 & 511;
    uint area = total(counts), sum_x = total(counts * x), sum_y = total(ys);
    ulong moved_x = sum_x + area * left, moved_y = sum_y + area * top;
    sums[0] += area;
    sums[1] += moved_x;
    sums[2] += moved_y;
    sums[3] += total(counts * x * x) + left * (sum_x + moved_x);
    sums[4] += total(ys * x) + left * moved_y + (ulong)top * sum_x;
    sums[5] += total(packed >> 15) + top * (sum_y + moved_y);
}

static uint block_count(uint width, uint height) {
    return (width + 15) / 16 * ((height + ROWS - 1) / ROWS);
}

// Launch: a few work-groups of ITEMS work-items for each compute unit. Adjacent items take adjacent
// blocks.
kernel void sum_gpu(global const uchar *in, uint width, uint height, uint threshold,
                    global ulong *partial) {
    local ulong tree[6][ITEMS];
    ulong sums[6] = {0};
    for (uint block = get_global_id(0); block < block_count(width, height);
         block += get_global_size(0))
        add_block(in, width, height, threshold, block, sums);

    uint item = get_local_id(0);
    for (int k = 0; k < 6; k++)
        tree[k][item] = sums[k];
    for (uint span = ITEMS / 2; span > 0; span /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < span)
            for (int k = 0; k < 6; k++)
                tree[k][item] += tree[k][item + span];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < 6)
        partial[6 * get_group_id(0) + item] = tree[item][0];
}

// Launch: a few work-groups of one item for each core, each with one long run of blocks.
kernel void sum_cpu(global const uchar *in, uint width, uint height, uint threshold,
                    global ulong *partial) {
    ulong sums[6] = {0}, blocks = block_count(width, height), item = get_global_id(0),
          items = get_global_size(0);
    for (uint block = blocks * item / items, end = blocks * (item + 1) / items; block < end;
         block++)
        add_block(in, width, height, threshold, block, sums);
    for (int k = 0; k < 6; k++)
        partial[6 * item + k] = sums[k];
}
