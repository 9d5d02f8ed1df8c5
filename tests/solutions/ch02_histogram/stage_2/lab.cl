// Stage 2: a table for each work-group, in local memory.
kernel void count(global const uchar *a, global const uchar *b, uint length, global uint *counts) {
    local uint table[4096];
    for (uint bin = get_local_id(0); bin < 4096; bin += get_local_size(0))
        table[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_global_id(0); i < length; i += get_global_size(0))
        atomic_inc(&table[a[i] / 4 * 64 + b[i] / 4]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint bin = get_local_id(0); bin < 4096; bin += get_local_size(0))
        if (table[bin])
            atomic_add(&counts[bin], table[bin]);
}
