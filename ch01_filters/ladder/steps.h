// The host of the steps after `original`.
#ifndef STEPS_H
#define STEPS_H

#include "filters.h"
#include "program.h"

// How a step is launched. The image is cut into blocks, one for each work-item, and the items are
// gathered into work-groups. The kernel file gets these sizes as macros.
struct Plan {
    const char *kernels[2]; // one or two, run in turn
    size_t item[2];         // pixels of one work-item: ITEM_WIDTH, ITEM_HEIGHT
    size_t group[2];        // items of one work-group: GROUP_WIDTH, GROUP_HEIGHT
    bool in_bytes;          // item[0] counts bytes, so an item has half as many 16-bit pixels
    bool aligned;           // the kernel needs each row to start at a multiple of 16 bytes
    bool no_denormals;      // the kernel is built with -cl-denorms-are-zero
    bool streams;           // see stream.c. Such a step has two plans: for a CPU, then for a GPU
};

static inline const Plan *plan_of(const Run *run) {
    const Plan *plan = run->step->plan;
    return plan + (plan->streams && !run->device->is_cpu);
}

typedef struct {
    size_t item[2];  // in pixels
    size_t group[2]; // the plan's, or smaller if the device demands it
} Shape;

Program *build_by_plan(Run *run, const Image *in, Shape *shape);
// Given `host`, the buffer is that array and not a copy.
cl_mem new_buffer(const Device *device, cl_mem_flags flags, size_t bytes, void *host);
// Sets the kernel's arguments, and the range that covers `in`.
void prepare_launch(cl_kernel kernel, const Image *in, const Shape *shape, const Arg *args,
                    size_t range[2]);

// The pixels from one row's start to the next, on the device.
static inline size_t row_pitch(const Plan *plan, const Image *image) {
    return plan->aligned ? round_up(image->width, 16) : image->width;
}

// `bit` is bitplane's, and NULL for the other filters.
void filter_by_plan(Run *run, const Image *in, const uint32_t *bit, Image *out);

#endif
