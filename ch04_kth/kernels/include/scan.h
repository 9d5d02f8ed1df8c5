// The Hillis-Steele scan, as a function that all the items of a work-group call together. Each
// gives a number, and gets the sum of those of the items before it. `sums` has room for GROUP
// numbers.
uint sum_before(uint own, local uint *sums) {
    uint item = get_local_id(0), sum = own;
    for (uint reach = 1; reach < GROUP; reach *= 2) {
        sums[item] = sum;
        barrier(CLK_LOCAL_MEM_FENCE); // all have written
        sum += item >= reach ? sums[item - reach] : 0;
        barrier(CLK_LOCAL_MEM_FENCE); // all have read
    }
    return sum - own;
}
