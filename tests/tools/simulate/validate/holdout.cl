// Ten kernels that were written after the model's constants were frozen. Each reads a square of
// n x n small whole numbers, and holdout.c has its launch and its expected result.
#define KERNEL(name)                                                                               \
    kernel void name(global const float *restrict in, global float *restrict out, uint n)
#define X get_global_id(0)
#define Y get_global_id(1)

KERNEL(transpose_naive) {
    out[X * n + Y] = in[Y * n + X];
}

// The tile is not padded, so its columns have bank conflicts.
KERNEL(transpose_tiled) {
    local float tile[32][32];
    uint x = get_local_id(0), y = get_local_id(1);
    tile[y][x] = in[Y * n + X];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[(get_group_id(0) * 32 + y) * n + get_group_id(1) * 32 + x] = tile[x][y];
}

// The sum of each tile of 16 x 16, with the divergent tree that a textbook starts from.
KERNEL(reduce_divergent) {
    local float sums[256];
    uint item = get_local_id(1) * 16 + get_local_id(0);
    sums[item] = in[Y * n + X];
    for (uint span = 1; span < get_local_size(0) * get_local_size(1); span *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item % (2 * span) == 0)
            sums[item] += sums[item + span];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[Y * n + X] = sums[0];
}

// The sum of each row, with one work-item for it.
KERNEL(reduce_rows) {
    float sum = 0;
    for (uint x = 0; x < n; x++)
        sum += in[Y * n + x];
    out[Y * n] = sum;
}

KERNEL(product_naive) {
    float sum = 0;
    for (uint k = 0; k < n; k++)
        sum += in[Y * n + k] * in[k * n + X];
    out[Y * n + X] = sum;
}

KERNEL(product_tiled) {
    local float left[16][16], right[16][16];
    uint x = get_local_id(0), y = get_local_id(1);
    float sum = 0;
    for (uint first = 0; first < n; first += 16) {
        left[y][x] = in[Y * n + first + x];
        right[y][x] = in[(first + y) * n + X];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint k = 0; k < 16; k++)
            sum += left[y][k] * right[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[Y * n + X] = sum;
}

KERNEL(stencil) {
    uint x = X, y = Y, last = n - 1;
    out[y * n + x] = in[y * n + ((x - 1) & last)] + in[y * n + ((x + 1) & last)] +
                     in[((y - 1) & last) * n + x] + in[((y + 1) & last) * n + x];
}

// Loops of very unequal lengths.
KERNEL(collatz) {
    uint steps = 0;
    for (uint value = 4 * (uint)in [Y * n + X] + 3; value != 1; steps++)
        value = value % 2 ? 3 * value + 1 : value / 2;
    out[Y * n + X] = steps;
}

// A private histogram of 16 values, which cannot stay in registers.
KERNEL(private_counts) {
    uint counts[16] = {0}, x = X;
    for (uint k = 0; k < 16; k++)
        counts[(uint)in[Y * n + ((x + k) & (n - 1))]]++;
    out[Y * n + x] = counts[(uint)in[Y * n + x]];
}

// A copy through far more local memory than it needs, which leaves room for few work-groups.
KERNEL(low_occupancy) {
    local float room[10240];
    uint item = get_local_id(1) * 32 + get_local_id(0), place = item + n % 2 * 10000;
    room[place] = in[Y * n + X];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[Y * n + X] = room[place ^ 1];
}
