// Idea: stream compaction, by reduce-then-scan. All work-items split the list. Each counts what it
// has for s1 and for s3, and a scan of the counts tells it where to write, so that none waits for
// another. A split is then so cheap that a pivot is no longer worth sorting the chunks for: the
// median of a few values will do.
//
//   item            0   1   2   3
//   has for s1      3   0   2   4
//   writes from     0   3   3   5       and s1 has 9 in all
//
// Launch: pick_pivot has one item, scan_groups one work-group, and the other two a few work-groups
// for each compute unit. In a pair of counts, x is for s1 and y for s3. keys.h lists the macros.
#include "keys.h"
#include "scan.h"

#define FEW 7

// Sorts a few keys from all over the list by insertion, and takes their lower median.
kernel void pick_pivot(global const word *values, global Search *search) {
    uint few = min((uint)FEW, search->length);
    word keys[FEW] = {0};
    for (uint i = 0; i < few; i++) {
        word key = KEY_OF(values[part_start(2 * i + 1, 2 * few, search->length)]);
        uint j = i;
        for (; j > 0 && keys[j - 1] > key; j--)
            keys[j] = keys[j - 1];
        keys[j] = key;
    }
    search->pivot = keys[(few - 1) / 2];
}

// Narrows the search to the part that holds its rank, given the sizes of s1 and s3.
void choose_part(global Search *search, uint s1, uint s3) {
    uint s1_and_s2 = search->length - s3;
    if (search->rank < s1) {
        search->high = search->pivot - 1;
        search->length = s1;
    } else if (search->rank < s1_and_s2) {
        search->low = search->high = search->pivot;
    } else {
        search->low = search->pivot + 1;
        search->length = s3;
        search->rank -= s1_and_s2;
    }
}

uint2 pairs_before(uint2 own, local uint *sums) {
    uint x = sum_before(own.x, sums), y = sum_before(own.y, sums);
    return (uint2)(x, y);
}

// Leaves what lies before each item within its work-group, and each work-group's total.
kernel void count_parts(global const word *values, global uint2 *of_items, global uint2 *of_groups,
                        global const Search *search) {
    local uint sums[GROUP];
    word pivot = search->pivot;
    uint s1 = 0, s3 = 0;
    for (uint i = run_start(search->length) + get_local_id(0), end = run_end(search->length);
         i < end; i += GROUP) {
        s1 += KEY_OF(values[i]) < pivot;
        s3 += KEY_OF(values[i]) > pivot;
    }
    uint2 own = (uint2)(s1, s3), before = pairs_before(own, sums);
    of_items[get_global_id(0)] = before;
    if (get_local_id(0) == GROUP - 1)
        of_groups[get_group_id(0)] = before + own;
}

// Turns each work-group's total into what lies before it. The last item so learns the parts' sizes.
kernel void scan_groups(global uint2 *of_groups, uint groups, global Search *search) {
    local uint sums[GROUP];
    uint item = get_local_id(0);
    uint first = part_start(item, GROUP, groups), end = part_start(item + 1, GROUP, groups);
    uint2 own = 0;
    for (uint group = first; group < end; group++)
        own += of_groups[group];
    uint2 before = pairs_before(own, sums);
    for (uint group = first; group < end; group++) {
        uint2 total = of_groups[group];
        of_groups[group] = before;
        before += total;
    }
    if (item == GROUP - 1)
        choose_part(search, before.x, before.y);
}

// `length` is the list's before the split.
kernel void keep_part(global const word *values, uint length, global word *kept,
                      global const uint2 *of_items, global const uint2 *of_groups,
                      global const Search *search) {
    if (is_over(*search))
        return;
    word pivot = search->pivot;
    bool keep_s1 = search->high < pivot;
    uint2 before = of_groups[get_group_id(0)] + of_items[get_global_id(0)];
    uint at = keep_s1 ? before.x : before.y;
    for (uint i = run_start(length) + get_local_id(0), end = run_end(length); i < end; i += GROUP)
        if (keep_s1 ? KEY_OF(values[i]) < pivot : KEY_OF(values[i]) > pivot)
            kept[at++] = values[i];
}
