// The advanced steps transform an axis in passes, which kernels/include/lines.h explains.
#ifndef PASSES_H
#define PASSES_H

#include "hosts.h"

enum { MAX_PASSES = 32, LONGEST_PASS = 8192 };
enum { LARGEST_ODD = 45 }; // a fused convolution has more padded lengths to choose from

typedef struct {
    cl_uint lines, length, span, stride;
} Pass;

// Only the last pass works in place, and scales its results.
static inline bool is_last(Pass pass) {
    return pass.span == pass.stride;
}

// passes.c. Writes n as `count` factors from 2 to `largest`, as equal as can be and the largest
// first. Returns whether there are such.
bool factorize(uint32_t n, size_t count, uint32_t largest, uint32_t *factors);
// Cuts an axis into the fewest passes that all fit the device, and returns how many.
size_t cut_axis(const Device *device, Axis axis, bool (*fits)(const Device *, Pass),
                Pass passes[MAX_PASSES]);

// groups.c, for a GPU, and tiles.c, for a CPU. The last of each takes any length.
AxisHost local_lines, slices_lines, pruned_convolution_lines;
AxisHost vectors_lines, prefetch_lines, convolution_lines;

// tiles.c. Where the job's shape suits it, each adds the launches for several axes together. It
// returns how many axes those are, or else 0.
typedef size_t VolumeHost(Job *job, Direction direction);
VolumeHost planes_volume, split_volume;

#endif
