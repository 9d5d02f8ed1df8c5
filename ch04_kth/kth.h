// Chapter 4: the k-th smallest of a list, without sorting it.
#ifndef KTH_H
#define KTH_H

#include "base.h"

// The value that would be values[rank] after a sort, so `rank` is K - 1. It overwrites the values.
int64_t select_reference(int64_t *values, size_t count, size_t rank);

#endif
