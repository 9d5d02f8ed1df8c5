// For the checker, each buffer is the middle of a larger one, whose ends hold a pattern. A kernel
// that writes outside its buffer spoils the pattern, and one that reads there gets NaNs.
#ifndef GUARD_H
#define GUARD_H

#include "program.h"

extern bool guard_buffers;

// poison.c calls these. The buffer starts as a copy of `content`, so a host sees its
// kernels' writes only by reading the buffer, as all of ours do.
cl_mem guard_create(cl_context context, cl_mem_flags flags, size_t bytes, void *content);
void guard_release(cl_mem buffer); // does nothing if it has no guards

// clCreateSubBuffer, which the driver would refuse for a buffer that is itself a part of another.
cl_mem guard_part(cl_mem buffer, cl_mem_flags flags, cl_buffer_region region, cl_int *status);
// A hash of the small buffers that kernels may only read, as they are after the queue's work.
uint64_t guard_inputs(cl_command_queue queue);

#endif
