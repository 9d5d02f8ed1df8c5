// replaces: kth original
//
// Task, 10 minutes: finish the slides' kernel Median. It has chosen a part, s1 or s3, and that
// part's values must now move to the front of V.
//
// One work-item of Kelem is given one chunk of V. Median has one work-item in all, so nothing can
// race there. Compare values only by KEY_OF(value). ../kernels/include/keys.h explains `search`.
#include "keys.h"
#include "pivots.h"

kernel void Kelem(global const word *V, global word *copy, global word *M, uint Q,
                  global const Search *search) {
    uint N = search->length, chunks = min(Q, N), q = get_global_id(0);
    if (q < chunks && !is_over(*search)) {
        uint first = part_start(q, chunks, N), count = part_start(q + 1, chunks, N) - first;
        for (uint i = 0; i < count; i++)
            copy[first + i] = V[first + i];
        M[q] = median_by_sorting(copy + first, count);
    }
}

kernel void Median(global word *V, global word *M, uint Q, global Search *search) {
    uint N = search->length, below = 0, above = 0;
    if (is_over(*search))
        return;
    word m = median_by_sorting(M, min(Q, N));
    search->pivot = KEY_OF(m);
    for (uint i = 0; i < N; i++) {
        below += KEY_OF(V[i]) < KEY_OF(m);
        above += KEY_OF(V[i]) > KEY_OF(m);
    }
    choose_part(search, below, above);

    // TODO: of V's N values, keep those whose keys are from search->low to search->high
}
