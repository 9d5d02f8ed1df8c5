// The slides' design ("Aflarea celui de-al k-lea element dintr-un vector"): two kernels in turn.
// Each round finds a good pivot, the median of medians, and keeps one side of it.
// The pivot splits V into s1, the values below it, s2, those equal to it, and s3, those above.
// V is the list, M the medians of its Q chunks. Once V is shorter than Q, there are fewer chunks.
// Launch: Kelem has a work-item a chunk, Median one in all. keys.h lists the macros.
#include "keys.h"

// Sorts the values in place (Shell's method), and returns the lower median.
word median_by_sorting(global word *values, uint count) {
    for (uint gap = count; gap > 1;) {
        gap = gap / 3 + 1;
        for (uint i = gap; i < count; i++) {
            word moving = values[i];
            uint j = i;
            for (; j >= gap && KEY_OF(values[j - gap]) > KEY_OF(moving); j -= gap)
                values[j] = values[j - gap];
            values[j] = moving;
        }
    }
    return values[(count - 1) / 2];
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

// Sorts a copy of the chunk, so that V keeps its order as it does in the slides.
kernel void Kelem(global const word *V, global word *copy, global word *M, uint Q,
                  global const Search *search) {
    uint chunk = get_global_id(0), length = search->length, chunks = min(Q, length);
    if (is_over(*search) || chunk >= chunks)
        return;
    uint first = part_start(chunk, chunks, length), end = part_start(chunk + 1, chunks, length);
    for (uint i = first; i < end; i++)
        copy[i] = V[i];
    M[chunk] = median_by_sorting(copy + first, end - first);
}

kernel void Median(global word *V, global word *M, uint Q, global Search *search) {
    // There is only one work-item, but PoCL 7.1 needs to be told so, or it gives a wrong result.
    if (get_global_id(0) > 0 || is_over(*search))
        return;
    uint length = search->length, s1 = 0, s3 = 0;
    word median = median_by_sorting(M, min(Q, length)), pivot = KEY_OF(median);
    for (uint i = 0; i < length; i++) {
        s1 += KEY_OF(V[i]) < pivot;
        s3 += KEY_OF(V[i]) > pivot;
    }
    search->pivot = pivot;
    choose_part(search, s1, s3);

    word low = search->low, high = search->high;
    for (uint i = 0, kept = 0; i < length && low < high; i++)
        if (KEY_OF(V[i]) >= low && KEY_OF(V[i]) <= high)
            V[kept++] = V[i];
}
