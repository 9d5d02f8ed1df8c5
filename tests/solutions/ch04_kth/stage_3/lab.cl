// Stage 3: 16 values for each work-item, and a tile is compacted in local memory.
enum { ITEMS = 256, EACH = 16 };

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

// The host pads the list to whole tiles. Returns how many of the item's values are kept.
static uint load(global const int *values, uint count, int low, int high, int *own, bool *flags) {
    uint first = get_global_id(0) * EACH, sum = 0;
    for (uint k = 0; k < EACH; k += 4) {
        int4 four = *(global const int4 *)(values + first + k);
        own[k] = four.x, own[k + 1] = four.y, own[k + 2] = four.z, own[k + 3] = four.w;
    }
    for (uint k = 0; k < EACH; k++)
        sum += flags[k] = (first + k < count) & (own[k] >= low) & (own[k] <= high);
    return sum;
}

kernel void tally(global const int *values, uint count, int low, int high, global uint *starts) {
    local uint sums[ITEMS];
    int own[EACH];
    bool flags[EACH];
    uint sum = scan_group(load(values, count, low, high, own, flags), sums);
    if (get_local_id(0) == ITEMS - 1)
        starts[get_group_id(0)] = sum;
}

kernel void scatter(global const int *values, uint count, int low, int high,
                    global const uint *starts, global int *kept) {
    local uint sums[ITEMS];
    local int staged[ITEMS * EACH];
    int own[EACH];
    bool flags[EACH];
    uint mine = load(values, count, low, high, own, flags), place = scan_group(mine, sums) - mine;
    for (uint k = 0; k < EACH; k++)
        if (flags[k])
            staged[place++] = own[k];
    barrier(CLK_LOCAL_MEM_FENCE);
    kept += starts[get_group_id(0)];
    for (uint k = get_local_id(0); k < sums[ITEMS - 1]; k += ITEMS)
        kept[k] = staged[k];
}
