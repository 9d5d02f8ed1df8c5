// Stage 2: reduce, then scan, with one value for each work-item.
enum { ITEMS = 256 };

// The sum of `own` over the items up to this one. The total stays in sums[ITEMS - 1].
static uint scan_group(uint own, local uint *sums) {
    uint item = get_local_id(0);
    for (uint span = 1;; span *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[item] = own;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (span == ITEMS)
            return own;
        own += item >= span ? sums[item - span] : 0;
    }
}

kernel void scan(global uint *starts, uint tiles) {
    local uint sums[ITEMS];
    uint carry = 0;
    for (uint first = 0; first <= tiles; first += ITEMS) {
        uint i = first + get_local_id(0), own = i < tiles ? starts[i] : 0;
        uint sum = carry + scan_group(own, sums);
        if (i <= tiles)
            starts[i] = sum - own;
        carry += sums[ITEMS - 1];
    }
}

kernel void tally(global const int *values, uint count, int low, int high, global uint *starts) {
    local uint sums[ITEMS];
    uint i = get_global_id(0);
    uint sum = scan_group(i < count && values[i] >= low && values[i] <= high, sums);
    if (get_local_id(0) == ITEMS - 1)
        starts[get_group_id(0)] = sum;
}

kernel void scatter(global const int *values, uint count, int low, int high,
                    global const uint *starts, global int *kept) {
    local uint sums[ITEMS];
    uint i = get_global_id(0), flag = i < count && values[i] >= low && values[i] <= high;
    uint sum = scan_group(flag, sums);
    if (flag)
        kept[starts[get_group_id(0)] + sum - 1] = values[i];
}
