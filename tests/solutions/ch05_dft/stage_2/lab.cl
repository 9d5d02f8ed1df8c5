// Stage 2: a work-group takes 4,096 values, which are whole rows, through all the stages.
kernel void transform(global uint *data, uint length) {
    local uint block[4096];
    data += get_group_id(0) * 4096;
    for (uint i = get_local_id(0); i < 4096; i += 256)
        block[i] = data[i];
    for (uint span = 1; span < length; span *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint k = get_local_id(0); k < 2048; k += 256) {
            uint i = 2 * k - (k & (span - 1)), a = block[i], b = block[i + span];
            block[i] = a + b;
            block[i + span] = a - b;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_local_id(0); i < 4096; i += 256)
        data[i] = block[i];
}
