// The lab of chapter 5: the Walsh-Hadamard transform of each row of a table of integers.
//
//   out[k] = the sum over n of in[n], negated where k & n has an odd number of 1 bits
//
// `length` is a power of 2 from 1 to 4096. The values are from -2^18 to 2^18, so no sum overflows.
// The rows follow each other in both arrays, and hold at most 2^28 values in all.
#ifndef LAB_H
#define LAB_H

#include "device.h"

// You write this, in host.c. It must release the buffers that it makes.
void walsh_hadamard(Device *device, const int32_t *in, size_t rows, size_t length, int32_t *out);

// reference.c has the same in sequential C.
void walsh_hadamard_reference(const int32_t *in, size_t rows, size_t length, int32_t *out);

// Compiles a .cl file of your folder, with options such as "-DTILE=16" or "". The checker has it.
cl_program lab_build(const Device *device, const char *file, const char *options);

#endif
