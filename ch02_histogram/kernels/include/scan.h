// The parallel scan of histogram_3_scan.cl, for the steps after it.
kernel void scan(global uint *counts, global pixel *table, uint maxval, uint formula) {
    local uint sums[GROUP];
    uint item = get_local_id(0);
    uint first = item * LEVELS / GROUP, end = (item + 1) * LEVELS / GROUP;

    uint own = 0;
    for (uint level = first; level < end; level++)
        own += counts[level];
    uint sum = own;
    for (uint reach = 1; reach < GROUP; reach *= 2) {
        sums[item] = sum;
        barrier(CLK_LOCAL_MEM_FENCE); // all have written
        sum += item >= reach ? sums[item - reach] : 0;
        barrier(CLK_LOCAL_MEM_FENCE); // all have read
    }

    sum -= own;
    for (uint level = first; level < end; level++)
        counts[level] = sum += counts[level];
    barrier(CLK_GLOBAL_MEM_FENCE);

    uint black = black_pixels(counts, formula);
    for (uint level = item; level < LEVELS; level += GROUP)
        table[level] = new_level(level, counts, black, maxval, formula);
}
