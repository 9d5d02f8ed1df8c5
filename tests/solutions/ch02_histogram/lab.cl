// Privatization: each work-group counts in a table of its own, and adds that to `counts` at the
// end. A work-item loads 16 places at a time. The last few places go straight to `counts`.
enum { BINS = 64 * 64 };

static ushort16 bins_of(uchar16 a, uchar16 b) {
    return convert_ushort16(a) >> (ushort)2 << (ushort)6 | convert_ushort16(b) >> (ushort)2;
}

static void count_rest(global const uchar *a, global const uchar *b, uint length,
                       global uint *counts) {
    if (get_global_id(0) == 0)
        for (uint i = length / 16 * 16; i < length; i++)
            atomic_inc(&counts[a[i] / 4 * 64 + b[i] / 4]);
}

static void count_word(uint a, uint b, local uint *table) {
#pragma unroll
    for (int shift = 2; shift < 32; shift += 8)
        atomic_inc(&table[(a >> shift & 63) * 64 + (b >> shift & 63)]);
}

// Launch: a few work-groups for each compute unit, in a grid-stride loop.
kernel void count_gpu(global const uchar *a, global const uchar *b, uint length,
                      global uint *counts) {
    local uint table[BINS];
    for (uint bin = get_local_id(0); bin < BINS; bin += get_local_size(0))
        table[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_global_id(0); i < length / 16; i += get_global_size(0)) {
        uint4 p = ((global const uint4 *)a)[i], q = ((global const uint4 *)b)[i];
        count_word(p.x, q.x, table);
        count_word(p.y, q.y, table);
        count_word(p.z, q.z, table);
        count_word(p.w, q.w, table);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint bin = get_local_id(0); bin < BINS; bin += get_local_size(0))
        if (table[bin])
            atomic_add(&counts[bin], table[bin]);
    count_rest(a, b, length, counts);
}

// Launch: a few work-groups of one item for each core, each with one long run. It needs no atomics.
// An increment waits for the one before it in the same bin, so four tables take turns.
kernel void count_cpu(global const uchar *a, global const uchar *b, uint length,
                      global uint *counts) {
    uint tables[BINS][4];
    for (uint bin = 0; bin < BINS; bin++)
        vstore4(0, 0, tables[bin]);
    ulong vectors = length / 16, item = get_global_id(0), items = get_global_size(0);
    for (size_t i = vectors * item / items, end = vectors * (item + 1) / items; i < end; i++) {
        ulong4 words = as_ulong4(bins_of(vload16(i, a), vload16(i, b)));
#pragma unroll
        for (int t = 0; t < 4; t++) {
            tables[(ushort)(words.x >> 16 * t)][t]++;
            tables[(ushort)(words.y >> 16 * t)][t]++;
            tables[(ushort)(words.z >> 16 * t)][t]++;
            tables[(ushort)(words.w >> 16 * t)][t]++;
        }
    }
    for (uint bin = 0; bin < BINS; bin++) {
        uint sum = tables[bin][0] + tables[bin][1] + tables[bin][2] + tables[bin][3];
        if (sum)
            atomic_add(&counts[bin], sum);
    }
    count_rest(a, b, length, counts);
}
