// For the checker, each buffer is the middle of a larger one, whose ends hold a pattern. A kernel
// that writes outside its buffer spoils the pattern, and one that reads there gets NaNs.
#ifndef GUARD_H
#define GUARD_H

#include "device.h"

extern bool guard_buffers;
extern int overruns; // spoilt buffers; each is also a mismatch()

// poison.c calls these. The buffer starts as a copy of `content`, so a host sees its
// kernels' writes only by reading the buffer, as all of ours do.
cl_mem guard_create(cl_context context, size_t bytes, void *content);
void guard_release(cl_mem buffer); // does nothing if it has no guards

#endif
