// Keys as text, and the rounds of --trace. The hosts print each round as it ends, so that a wrong
// kernel's trace shows up to the fault. Its K counts from 1 and from the smallest value.
#ifndef TRACE_H
#define TRACE_H

#include "kth.h"

char *key_text(Type type, uint64_t key); // a new string, with digits that read back exactly
void print_value(FILE *out, const char *before, Type type, uint64_t key);

// `v` and `m` are the slides' V and M, before the round's kernel Median changes them.
void trace_medians(FILE *out, int round, const List *v, const List *m, Search before, Search after);
void trace_split(FILE *out, int round, Type type, Search before, Search after); // without medians

#endif
