// The passes of the steps from `local` on: what groups.c and tiles.c share.
#ifndef PASSES_H
#define PASSES_H

#include "job.h"

enum { MAX_FACTORS = 32, LONGEST_PASS = 8192 };

typedef struct {
    cl_uint lines, length, span, stride; // as in kernels/include/lines.h
} Pass;

// Writes n as `count` factors from 2 to `largest`, as equal as can be and the largest first.
// Returns whether there are such.
bool split(uint32_t n, size_t count, uint32_t largest, uint32_t *factors);

// Cuts an axis into `count` passes. Returns whether it can be done.
bool cut_axis(Axis axis, size_t count, Pass passes[MAX_FACTORS]);
_Noreturn void refuse_axis(const Device *device); // for when no number of passes fits

// Only the last pass works in place, and scales its results.
static inline bool is_last(Pass pass) {
    return pass.span == pass.stride;
}

#endif
