// The lab of chapter 3: the raw moments of an 8-bit image's foreground, as exact sums.
//
// The foreground is the pixels that are at least `threshold`, which is from 0 to 255. Their x and
// y count from 0 at the top left, and no side is longer than 65,535.
#ifndef LAB_H
#define LAB_H

#include "device.h"
#include "pgm.h"

// The sums of 1, x, y, x x, x y and y y over the foreground.
enum { AREA, SUM_X, SUM_Y, SUM_XX, SUM_XY, SUM_YY, SUMS };

// You write this, in host.c. It must release the buffers that it makes.
void moments(Device *device, const Image *in, uint32_t threshold, uint64_t sums[SUMS]);

// reference.c has the same in sequential C.
void moments_reference(const Image *in, uint32_t threshold, uint64_t sums[SUMS]);

// Compiles a .cl file of your folder, with options such as "-DTILE=16" or "". The checker has it.
cl_program lab_build(const Device *device, const char *file, const char *options);

#endif
