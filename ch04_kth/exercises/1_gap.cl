// replaces: kth original
//
// Task, 10 minutes: finish the slides' kernel Median. It has chosen a part, s1 with the values
// below m or s3 with those above, and that part's values must now move to the front of V.
//
// One work-item of Kelem is given one chunk of V. Median has one work-item in all, so nothing can
// race there. The macro VALUE is int or long.

typedef struct {
    long m;    // the last pivot, which is the answer once `found` is set
    uint N, K; // the answer is the K-th smallest of V's first N values
    uint found;
} Flags;

// Sorts the values in place (Shell's method), and returns the lower median.
VALUE median_by_sorting(global VALUE *values, uint count) {
    for (uint gap = count; gap > 1;) {
        gap = gap / 3 + 1;
        for (uint i = gap; i < count; i++) {
            VALUE moving = values[i];
            uint j = i;
            for (; j >= gap && values[j - gap] > moving; j -= gap)
                values[j] = values[j - gap];
            values[j] = moving;
        }
    }
    return values[(count - 1) / 2];
}

// From V to M. It sorts a copy of the chunk, so that V keeps its order as it does in the slides.
kernel void Kelem(global const VALUE *V, global VALUE *sorted, global VALUE *M, uint Q,
                  global const Flags *flags) {
    ulong chunk = get_global_id(0), chunks = min(Q, flags->N); // V may have become shorter than Q
    if (flags->found || chunk >= chunks)
        return;
    uint first = chunk * flags->N / chunks, end = (chunk + 1) * flags->N / chunks;
    for (uint i = first; i < end; i++)
        sorted[i] = V[i];
    M[chunk] = median_by_sorting(sorted + first, end - first);
}

// From M to the new V and the flags.
kernel void Median(global VALUE *V, global VALUE *M, uint Q, global Flags *flags) {
    // There is only one work-item, but PoCL 7.1 needs to be told so, or it gives a wrong result.
    if (get_global_id(0) > 0 || flags->found || flags->N == 0)
        return;
    uint N = flags->N, K = flags->K, s1 = 0, s2 = 0;
    VALUE m = median_by_sorting(M, min(Q, N));
    for (uint i = 0; i < N; i++) {
        s1 += V[i] < m;
        s2 += V[i] == m;
    }
    flags->m = m;
    flags->found = K > s1 && K <= s1 + s2;
    if (flags->found)
        return;

    bool keep_s1 = K <= s1; // otherwise s3 becomes V
    flags->N = keep_s1 ? s1 : N - s1 - s2;
    flags->K = keep_s1 ? K : K - s1 - s2;
    // TODO: of V's N values, move those of the chosen part to its front
}
