// The reduction of box_2_reduce.cl. It adds every work-item's `value` to *total, with one atomic
// addition for the whole work-group. All its items must call this.
void add_group_sum(uint value, local uint sums[GROUP], global uint *total) {
    uint item = get_local_id(0);
    sums[item] = value;
    for (uint active = GROUP / 2; active > 0; active /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < active)
            sums[item] += sums[item + active];
    }
    if (item == 0 && sums[0] > 0)
        atomic_add(total, sums[0]);
}
