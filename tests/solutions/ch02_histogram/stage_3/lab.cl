// Stage 3: loads of 16 bytes.
kernel void count(global const uchar *a, global const uchar *b, uint length, global uint *counts) {
    local uint table[4096];
    for (uint bin = get_local_id(0); bin < 4096; bin += get_local_size(0))
        table[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_global_id(0); i < length / 16; i += get_global_size(0)) {
        uint4 p = ((global const uint4 *)a)[i], q = ((global const uint4 *)b)[i];
        for (int shift = 2; shift < 32; shift += 8) {
            uint4 bins = (p >> shift & 63) * 64 + (q >> shift & 63);
            atomic_inc(&table[bins.x]);
            atomic_inc(&table[bins.y]);
            atomic_inc(&table[bins.z]);
            atomic_inc(&table[bins.w]);
        }
    }
    for (uint i = length / 16 * 16 + get_global_id(0); i < length; i += get_global_size(0))
        atomic_inc(&table[a[i] / 4 * 64 + b[i] / 4]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint bin = get_local_id(0); bin < 4096; bin += get_local_size(0))
        if (table[bin])
            atomic_add(&counts[bin], table[bin]);
}
