// The passes of the last three steps: what groups.c and tiles.c share.
#ifndef PASSES_H
#define PASSES_H

#include "job.h"

enum { MAX_FACTORS = 32 };

typedef struct {
    cl_uint lines, length, span, stride; // as in kernels/lines.h
    cl_float sign, scale;
} Pass;

// Writes n as `count` factors from 2 to `largest`, as equal as can be and the largest first.
// Returns whether there are such.
bool split(uint32_t n, size_t count, uint32_t largest, uint32_t *factors);

// The fewest passes that all fit the device. Returns how many.
size_t cut_axis(const Device *device, Axis axis, bool (*fits)(const Device *, Pass),
                Pass passes[MAX_FACTORS]);

#endif
