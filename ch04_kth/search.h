// The state of a search, which the host shares with the kernels, and the --trace that shows it.
#ifndef SEARCH_H
#define SEARCH_H

#include "kth.h"

// As in kernels/keys.h.
typedef struct {
    uint64_t low, high, pivot;
    uint32_t length, rank;
} Search;

// As in kernels/sample.h.
enum { BELOW, AT_LOW, KEPT, AT_HIGH, TALLIES };

static inline bool is_found(Search search) {
    return search.low == search.high;
}

// trace.c. `v` and `m` are the slides' V and M, before the round's kernel Median changes them.
void trace_medians(FILE *out, int round, const List *v, const List *m, Search before, Search after);
void trace_split(FILE *out, int round, Type type, Search before, Search after);
void trace_digit(FILE *out, int pass, Type type, Search after);
void trace_sift(FILE *out, Type type, const Search bounds[2], const uint32_t tally[TALLIES],
                Search after);

#endif
