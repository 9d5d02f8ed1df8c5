// Reduce, then scan. `tally` counts what each tile of 4,096 values keeps. `scan` turns those counts
// into the places where the tiles start, with the total behind them. `scatter` reads each tile
// again and writes what it keeps. No flag is ever stored.
//
// Launch: a work-group for each tile, and one for `scan`. It has ITEMS work-items on a GPU, and one
// on a CPU. The host pads `values` and `starts` to whole tiles, so that vector loads need no check.
enum { TILE = 4096, ITEMS = 256 };

#define LANES (uint16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)

// 1 for each value that is kept, of the 16 from `first` on.
static uint16 flags_of(int16 v, uint first, uint count, int low, int high) {
    return as_uint16((v >= low) & (v <= high) & (first + LANES < count)) & 1;
}

static uint total(uint16 v) {
    uint8 eight = v.lo + v.hi;
    uint4 four = eight.lo + eight.hi;
    return four.x + four.y + four.z + four.w;
}

// The sum of `own` over the items before this one. It leaves the group's total in sums[ITEMS].
// The first 16 items scan 16 numbers each, which takes fewer barriers than a tree does.
static uint scan_group(uint own, local uint sums[ITEMS + 1], local uint parts[16]) {
    uint item = get_local_id(0);
    sums[item % 16 * 16 + item / 16] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < 16) {
        uint sum = 0;
#pragma unroll
        for (uint k = 0; k < 16; k++) {
            uint next = sums[k * 16 + item];
            sums[k * 16 + item] = sum;
            sum += next;
        }
        parts[item] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    uint before = sums[item % 16 * 16 + item / 16];
#pragma unroll
    for (uint k = 0; k < 15; k++)
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): the first 16 items set `parts`
        before += k < item / 16 ? parts[k] : 0;
    if (item == ITEMS - 1)
        sums[ITEMS] = before + own;
    barrier(CLK_LOCAL_MEM_FENCE);
    return before;
}

kernel void tally_gpu(global const int16 *values, uint count, int low, int high,
                      global uint *starts) {
    local uint sums[ITEMS + 1], parts[16];
    uint i = get_global_id(0);
    scan_group(total(flags_of(values[i], 16 * i, count, low, high)), sums, parts);
    if (get_local_id(0) == 0)
        starts[get_group_id(0)] = sums[ITEMS];
}

kernel void scan_gpu(global uint16 *starts, uint tiles) {
    local uint sums[ITEMS + 1], parts[16];
    uint carry = 0;
    for (uint first = 0; first <= tiles; first += TILE) {
        uint i = first / 16 + get_local_id(0), counts[16];
        uint16 own = 16 * i + LANES < tiles ? starts[i] : 0;
        uint place = carry + scan_group(total(own), sums, parts);
        carry += sums[ITEMS];
        vstore16(own, 0, counts);
#pragma unroll
        for (int k = 0; k < 16; k++) {
            place += counts[k];
            counts[k] = place - counts[k];
        }
        starts[i] = vload16(0, counts);
    }
}

// The tile is compacted in local memory first, so that the writes to `kept` are coalesced.
kernel void scatter_gpu(global const int16 *values, uint count, int low, int high,
                        global const uint *starts, global int *kept) {
    local uint sums[ITEMS + 1], parts[16];
    local int staged[TILE];
    uint i = get_global_id(0), start = starts[get_group_id(0)], flags[16];
    int own[16];
    int16 v = values[i];
    uint16 is_kept = flags_of(v, 16 * i, count, low, high);
    vstore16(v, 0, own);
    vstore16(is_kept, 0, flags);
    uint place = scan_group(total(is_kept), sums, parts);
#pragma unroll
    for (int k = 0; k < 16; k++)
        if (flags[k])
            staged[place++] = own[k];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = get_local_id(0); k < sums[ITEMS]; k += ITEMS)
        kept[start + k] = staged[k];
}

kernel void tally_cpu(global const int16 *values, uint count, int low, int high,
                      global uint *starts) {
    uint tile = get_global_id(0);
    uint16 sums = 0;
    for (uint i = tile * (TILE / 16); i < (tile + 1) * (TILE / 16); i++)
        sums += flags_of(values[i], 16 * i, count, low, high);
    starts[tile] = total(sums);
}

kernel void scan_cpu(global uint *starts, uint tiles) {
    uint place = 0;
    for (uint tile = 0; tile < tiles; tile++) {
        place += starts[tile];
        starts[tile] = place - starts[tile];
    }
    starts[tiles] = place;
}

// Branch-free, as in the reference. It stops at the tile's last kept value, so it writes no
// further.
kernel void scatter_cpu(global const int *values, uint count, int low, int high,
                        global const uint *starts, global int *kept) {
    size_t tile = get_global_id(0), i = 0, place = starts[tile], end = starts[tile + 1];
    uint span = (uint)high - (uint)low;
    values += tile * TILE;
    for (; i < TILE && place + 8 <= end; i += 8) {
#pragma unroll
        for (int k = 0; k < 8; k++) {
            int value = values[i + k];
            kept[place] = value;
            place += (uint)value - (uint)low <= span;
        }
    }
    for (; i < TILE && place < end; i++) {
        kept[place] = values[i];
        place += (uint)values[i] - (uint)low <= span;
    }
}
