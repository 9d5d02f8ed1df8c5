// The reduction of sum.h in 64 bits. OpenCL 1.2 promises atomics of only 32, so `total` is a low
// and a high half, and whoever makes the low half wrap round carries 1 into the high one.
void add_wide_sum(ulong value, local ulong sums[GROUP], global uint total[2]) {
    uint item = get_local_id(0);
    sums[item] = value;
    for (uint active = GROUP / 2; active > 0; active /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < active)
            sums[item] += sums[item + active];
    }
    if (item == 0 && sums[0] > 0) {
        uint low = (uint)sums[0], high = sums[0] >> 32;
        high += atomic_add(&total[0], low) > UINT_MAX - low;
        if (high > 0)
            atomic_add(&total[1], high);
    }
}
