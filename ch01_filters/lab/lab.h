// The lab of chapter 1: convolve an 8-bit image with a table of 15 x 15 weights.
//
//   sum       = the sum over j and i of weights[15 j + i] * in(x + i - 7, y + j - 7)
//   out(x, y) = (sum + 128) / 256, rounded down, and then limited to 0..255
//
// A place outside the image has the value of the nearest pixel. A weight is from -128 to 127.
// `out` has the size of `in`, and room for its pixels.
#ifndef LAB_H
#define LAB_H

#include "device.h"
#include "pgm.h"

enum { RADIUS = 7, SIDE = 2 * RADIUS + 1 };

// You write this, in host.c. It must release the buffers that it makes.
void convolve(Device *device, const Image *in, const int32_t weights[SIDE * SIDE], Image *out);

// reference.c has the same in sequential C.
void convolve_reference(const Image *in, const int32_t weights[SIDE * SIDE], Image *out);

// Compiles a .cl file of your folder, with options such as "-DTILE=16" or "". The checker has it.
cl_program lab_build(const Device *device, const char *file, const char *options);

#endif
