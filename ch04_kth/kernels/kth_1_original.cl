// The slides' design ("Aflarea celui de-al k-lea element dintr-un vector"): two kernels in turn.
// Each round finds a good pivot, the median of medians, and keeps one side of it.
// V is the list, M the medians of its Q chunks. Once V is shorter than Q, there are fewer chunks.
// Launch: Kelem has a work-item a chunk, Median one in all. keys.h lists the macros.
#include "keys.h"
#include "pivots.h"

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
    if (is_over(*search))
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
