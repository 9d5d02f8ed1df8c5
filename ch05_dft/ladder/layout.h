// How `local` and its successors on a GPU lay a pass out in stages and work-groups.
#ifndef LAYOUT_H
#define LAYOUT_H

#include "passes.h"

enum { MAX_RADIX = 20, MAX_STAGES = 4 }; // as in butterfly.h and dft_8_local.cl

// The macros of dft_8_local.cl and dft_9_slices.cl.
typedef struct {
    uint32_t radices[MAX_STAGES];
    size_t items, points, pitch, lines, pairs, cell_bytes;
} Layout;

// Both return false if the lines are too long for a work-group. That of a convolution holds each
// line as a pair of lines of pass.length points.
bool lay_out(const Device *device, Pass pass, bool sliced, Layout *layout);
bool lay_out_convolution(const Device *device, Pass pass, Layout *layout);

Program *build_layout(Job *job, Pass pass, const Layout *layout, bool convolves);

#endif
