// Stage 3: three passes of four stages, each on 16 values in a work-item's registers.
#define PADDED(i) ((i) + (i) / 16)

// The four stages on values that are `stride` apart in the row.
static void four_stages(uint *v, uint stride, uint length) {
#pragma unroll
    for (uint bit = 0; bit < 4; bit++) {
        if (stride << bit < length) {
#pragma unroll
            for (uint k = 0; k < 8; k++) {
                uint span = 1 << bit, i = 2 * k - (k & (span - 1)), a = v[i], b = v[i + span];
                v[i] = a + b;
                v[i + span] = a - b;
            }
        }
    }
}

kernel void transform(global uint *data, uint length) {
    local uint block[PADDED(4096)];
    data += get_group_id(0) * 4096;
    uint item = get_local_id(0), middle = item / 16 * 256 + item % 16, v[16];
    for (uint j = 0; j < 16; j++)
        v[j] = data[item + 256 * j];
    four_stages(v, 256, length);
    for (uint j = 0; j < 16; j++)
        block[PADDED(item + 256 * j)] = v[j];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint j = 0; j < 16; j++)
        v[j] = block[PADDED(16 * item + j)];
    four_stages(v, 1, length);
    for (uint j = 0; j < 16; j++)
        block[PADDED(16 * item + j)] = v[j];
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (uint j = 0; j < 16; j++)
        v[j] = block[PADDED(middle + 16 * j)];
    four_stages(v, 16, length);
    for (uint j = 0; j < 16; j++)
        data[middle + 16 * j] = v[j];
}
