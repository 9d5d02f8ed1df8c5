// The text of --trace. Its K counts from 1 and from the smallest value, as in the slides.
#include "search.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_SHOWN = 40, MOST_CHUNKS = 10 };

static void print_value(FILE *out, const char *before, Type type, uint64_t key) {
    char *text = key_text(type, key);
    fprintf(out, "%s%s", before, text);
    free(text);
}

typedef enum { S1, S2, S3, WHOLE } Part;

// Prints those of the values from `first` to `end` that belong to a part.
static void print_set(FILE *out, const List *list, size_t first, size_t end, Part part,
                      uint64_t pivot) {
    size_t count = 0;
    fputc('{', out);
    for (size_t i = first; i < end; i++) {
        uint64_t key = key_at(list, i);
        if (part != WHOLE && part != (key < pivot ? S1 : key == pivot ? S2 : S3))
            continue;
        if (count++ < MOST_SHOWN)
            print_value(out, count > 1 ? ", " : "", list->type, key);
    }
    if (count > MOST_SHOWN)
        fprintf(out, ", ... %zu in all", count);
    fputc('}', out);
}

static void print_choice(FILE *out, Type type, Search after) {
    if (is_found(after) && after.low == after.pivot) {
        print_value(out, "  K falls in s2, so the answer is ", type, after.low);
    } else {
        fprintf(out, "  K falls in %s", after.high < after.pivot ? "s1" : "s3");
        if (is_found(after))
            print_value(out, ", which can only hold ", type, after.low);
        else
            fprintf(out, ", which becomes V");
    }
    fputc('\n', out);
}

static void print_round(FILE *out, int round, Search before) {
    fprintf(out, "round %d: N = %u, K = %u\n", round, before.length, before.rank + 1);
}

void trace_medians(FILE *out, int round, const List *v, const List *m, Search before,
                   Search after) {
    print_round(out, round, before);
    fputs("  chunks", out);
    for (size_t chunk = 0; chunk < MIN(m->count, MOST_CHUNKS); chunk++) {
        fputc(' ', out);
        print_set(out, v, chunk * v->count / m->count, (chunk + 1) * v->count / m->count, WHOLE, 0);
    }
    if (m->count > MOST_CHUNKS)
        fprintf(out, " ... %zu in all", m->count);
    fputs("\n  medians M = ", out);
    print_set(out, m, 0, m->count, WHOLE, 0);
    print_value(out, "\n  pivot m = ", v->type, after.pivot);
    for (Part part = S1; part <= S3; part++) {
        fprintf(out, "\n  s%d = ", part + 1);
        print_set(out, v, 0, v->count, part, after.pivot);
    }
    fputc('\n', out);
    print_choice(out, v->type, after);
}

void trace_split(FILE *out, int round, Type type, Search before, Search after) {
    print_round(out, round, before);
    print_value(out, "  pivot m = ", type, after.pivot);
    fputc('\n', out);
    print_choice(out, type, after);
}

void trace_digit(FILE *out, int pass, Type type, Search after) {
    int digits = 2 * (int)type_size(type);
    fprintf(out, "pass %d: K = %u among the keys %0*" PRIx64 " to %0*" PRIx64 "\n", pass,
            after.rank + 1, digits, after.low, digits, after.high);
}

// The first and the last key of all need not be those of a value.
static void print_bound(FILE *out, const char *before, Type type, Search bound) {
    if (bound.rank < bound.length)
        print_value(out, before, type, bound.low);
    else
        fprintf(out, "%snone", before);
}

void trace_sift(FILE *out, Type type, const Search bounds[2], const uint32_t tally[TALLIES],
                Search after) {
    fprintf(out, "sample of %u:", bounds[0].length);
    print_bound(out, " low bound ", type, bounds[0]);
    print_bound(out, ", high bound ", type, bounds[1]);
    fprintf(out, "\n  %u below, %u at low, %u between, %u at high\n", tally[BELOW], tally[AT_LOW],
            tally[KEPT], bounds[0].low < bounds[1].low ? tally[AT_HIGH] : 0);
    if (is_found(after))
        print_value(out, "  the answer is ", type, after.low);
    else if (after.length > 0)
        fprintf(out, "  K = %u among those between", after.rank + 1);
    else
        fprintf(out, "  a miss, so radix searches the whole list");
    fputc('\n', out);
}
