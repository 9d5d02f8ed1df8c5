// The slides' design ("Aflarea celui de-al k-lea element dintr-un vector"): two kernels in turn.
// Each round finds a good pivot, the median of medians, and keeps one side of it.
// V is the list, M the medians of its Q chunks. keys.h lists the macros.
#include "keys.h"

// Sorts the values in place (Shell's method), and returns the lower median.
word median_by_sorting(global word *values, uint count) {
    for (uint gap = count; gap > 1;) {
        gap = gap / 3 + 1;
        for (uint i = gap; i < count; i++) {
            word moving = values[i];
            uint j = i;
            for (; j >= gap && key_of(values[j - gap]) > key_of(moving); j -= gap)
                values[j] = values[j - gap];
            values[j] = moving;
        }
    }
    return values[(count - 1) / 2];
}

// One work-item a chunk. Once the list is shorter than Q, there are fewer chunks.
kernel void Kelem(global word *V, global word *M, uint Q, global const Search *search) {
    ulong chunk = get_global_id(0), chunks = min(Q, search->count);
    if (search->found || chunk >= chunks)
        return;
    uint first = chunk * search->count / chunks, end = (chunk + 1) * search->count / chunks;
    M[chunk] = median_by_sorting(V + first, end - first);
}

// One work-item in all. The slides' s1, s2 and s3 are the values below, at and above the pivot.
kernel void Median(global word *V, global word *M, uint Q, global Search *search) {
    if (search->found)
        return;
    uint count = search->count, rank = search->rank, s1 = 0, s2 = 0, kept = 0;
    word pivot = key_of(median_by_sorting(M, min(Q, count)));
    for (uint i = 0; i < count; i++) {
        s1 += key_of(V[i]) < pivot;
        s2 += key_of(V[i]) == pivot;
    }
    if (rank >= s1 && rank < s1 + s2) {
        search->key = pivot;
        search->found = 1;
        return;
    }
    for (uint i = 0; i < count; i++)
        if (rank < s1 ? key_of(V[i]) < pivot : key_of(V[i]) > pivot)
            V[kept++] = V[i];
    search->count = kept;
    search->rank = rank < s1 ? rank : rank - s1 - s2;
}
