// The launches of PPI's step `tensor`.
#ifndef TENSOR_H
#define TENSOR_H

#include "job.h"

bool has_tensor_cores(const Device *device);

Job tensor_start(Run *run, size_t bands); // as job_start()

// The pixels as halves take as much room as the cube, so they are split a slab at a time.
typedef struct {
    cl_mem skewers, pixels, scales, parts;
    size_t slab; // in pixels
    size_t rows; // of the range of `project`
} Fragments;

// For strips of up to `room` pixels and batches of up to `batch` skewers. The job owns the buffers,
// none of which takes more than `spare` bytes if that can be avoided.
Fragments new_fragments(Job *job, size_t room, size_t batch, size_t spare);
// Leaves the extremes of the `count` skewers at the start of f->parts.
void on_tensor_cores(const Job *job, cl_mem skewers, cl_uint count, const Fragments *f);

static inline size_t block_of_skewers(const Job *job) {
    return 8 * job->item[0];
}

#endif
