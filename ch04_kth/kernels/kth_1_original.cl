// The slides' design ("Aflarea celui de-al k-lea element dintr-un vector"): quickselect, with the
// median of medians as its pivot. V is the list, and M has the medians of its Q chunks. Their
// median m splits V into s1, the values below it, s2, those equal to it, and s3, those above.
// Launch: Kelem has a work-item a chunk, and Median one in all. They take turns.
// Macro: VALUE is the type of the list, int or long.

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
    for (uint i = 0, kept = 0; i < N; i++)
        if (keep_s1 ? V[i] < m : V[i] > m)
            V[kept++] = V[i];
}
