// The state of the slides' rounds, and how --trace shows it. A round is printed as it goes, so that
// a wrong kernel's trace shows up to the fault.
#ifndef TRACE_H
#define TRACE_H

#include "job.h"

typedef struct { // as in kernels/kth_1_original.cl
    cl_long m;
    cl_uint N, K, found;
} Flags;

typedef struct {
    cl_uint Q;
    cl_mem V, sorted, M, flags;
} Rounds;

// After Kelem. It returns a copy of V, which Median is about to change.
List trace_chunks(const Job *job, const Rounds *r, int round, Flags state);
void trace_parts(const Job *job, const List *v, Flags before, Flags after); // after Median

#endif
