// Stage 1: flags, an inclusive scan with a launch for each span, and a scatter.
kernel void flag(global const int *values, uint count, int low, int high, global uint *flags) {
    size_t i = get_global_id(0);
    if (i < count)
        flags[i] = values[i] >= low && values[i] <= high;
}

kernel void scan(global const uint *sums, uint count, uint span, global uint *next) {
    size_t i = get_global_id(0);
    if (i < count)
        next[i] = sums[i] + (i >= span ? sums[i - span] : 0);
}

kernel void scatter(global const int *values, uint count, int low, int high,
                    global const uint *sums, global int *kept) {
    size_t i = get_global_id(0);
    if (i < count && values[i] >= low && values[i] <= high)
        kept[sums[i] - 1] = values[i];
}
