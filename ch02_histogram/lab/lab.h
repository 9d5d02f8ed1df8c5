// The lab of chapter 2: the joint histogram of two 8-bit images of the same size.
//
// counts[64 i + j] is the number of places where a / 4 is i and b / 4 is j.
#ifndef LAB_H
#define LAB_H

#include "device.h"
#include "pgm.h"

enum { BINS = 64 };

// You write this, in host.c. It must release the buffers that it makes.
void joint_histogram(Device *device, const Image *a, const Image *b, uint32_t counts[BINS * BINS]);

// reference.c has the same in sequential C.
void joint_histogram_reference(const Image *a, const Image *b, uint32_t counts[BINS * BINS]);

// Compiles a .cl file of your folder, with options such as "-DTILE=16" or "". The checker has it.
cl_program lab_build(const Device *device, const char *file, const char *options);

#endif
