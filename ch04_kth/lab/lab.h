// The lab of chapter 4: keep the values of a list that lie in a range, in their order.
//
// A value is kept if low <= value <= high. `count` is from 1 to 2^28, and `kept` has room for that
// many. The function returns how many it has kept.
#ifndef LAB_H
#define LAB_H

#include "device.h"

// You write this, in host.c. It must release the buffers that it makes.
size_t keep_range(Device *device, const int32_t *values, size_t count, int32_t low, int32_t high,
                  int32_t *kept);

// reference.c has the same in sequential C.
size_t keep_range_reference(const int32_t *values, size_t count, int32_t low, int32_t high,
                            int32_t *kept);

// Compiles a .cl file of your folder, with options such as "-DTILE=16" or "". The checker has it.
cl_program lab_build(const Device *device, const char *file, const char *options);

#endif
