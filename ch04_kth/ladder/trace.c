#include "trace.h"

#include <stdlib.h>

enum { MOST_SHOWN = 40, MOST_CHUNKS = 10 };
typedef enum { S1, S2, S3, WHOLE } Part;

// The kernels' integers have the same keys as the values that they stand for.
static List read_list(const Job *job, cl_mem buffer, size_t count) {
    List list = {bytes_of(job, 1) == 4 ? I32 : I64, count, allocate(count, bytes_of(job, 1))};
    read_buffer(job, buffer, bytes_of(job, count), list.values);
    return list;
}

// Prints those of the values from `first` to `end` that belong to a part.
static void print_set(const Job *job, const List *list, size_t first, size_t end, Part part,
                      uint64_t pivot) {
    FILE *out = job->query.trace;
    size_t count = 0;
    fputs(" {", out);
    for (size_t i = first; i < end; i++) {
        uint64_t key = key_at(list, i);
        bool belongs = part == WHOLE || part == (key < pivot ? S1 : key == pivot ? S2 : S3);
        if (belongs && count++ < MOST_SHOWN)
            fprintf(out, "%s%s", count > 1 ? ", " : "", key_text(job->list->type, key).chars);
    }
    if (count > MOST_SHOWN)
        fprintf(out, ", ... %zu in all", count);
    fputc('}', out);
}

List trace_chunks(const Job *job, const Rounds *r, int round, Flags state) {
    FILE *out = job->query.trace;
    List v = read_list(job, r->V, state.N), m = read_list(job, r->M, MIN(r->Q, state.N));
    fprintf(out, "round %d: N = %u, K = %u\n  chunks", round, state.N, state.K);
    for (uint64_t chunk = 0; chunk < MIN(m.count, MOST_CHUNKS); chunk++)
        print_set(job, &v, chunk * v.count / m.count, (chunk + 1) * v.count / m.count, WHOLE, 0);
    if (m.count > MOST_CHUNKS)
        fprintf(out, " ... %zu in all", m.count);
    fputs("\n  medians M =", out);
    print_set(job, &m, 0, m.count, WHOLE, 0);
    fputc('\n', out);
    free(m.values);
    return v;
}

void trace_parts(const Job *job, const List *v, Flags before, Flags after) {
    FILE *out = job->query.trace;
    uint64_t pivot = after.m + sign_bit(v->type);
    KeyText m = key_text(job->list->type, pivot);
    fprintf(out, "  pivot m = %s", m.chars);
    for (Part part = S1; part <= S3; part++) {
        fprintf(out, "\n  s%d =", part + 1);
        print_set(job, v, 0, v->count, part, pivot);
    }
    if (after.found)
        fprintf(out, "\n  K falls in s2, so the answer is %s\n", m.chars);
    else
        fprintf(out, "\n  K falls in s%d, which becomes V\n", after.K == before.K ? 1 : 3);
}
