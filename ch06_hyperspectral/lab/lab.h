// The lab of chapter 6: for each pixel, the spectrum of a library that is at the smallest angle.
//
// `cube` has `pixels` spectra and `library` has `spectra`, each of `bands` values that lie
// together. There are at most 256 bands and 65,535 spectra. best[p] is the index of the spectrum s
// with the largest cosine,
//
//   (p . s) / (|p| |s|)
//
// Floats round, so any spectrum will do whose cosine is within TOLERANCE of the largest. But of two
// identical spectra it must be the first, and a pixel of zeros gets 0. No library spectrum is zero.
#ifndef LAB_H
#define LAB_H

#include "device.h"

#define TOLERANCE 3e-5

// You write this, in host.c. It must release the buffers that it makes.
void classify(Device *device, const float *cube, size_t pixels, const float *library,
              size_t spectra, size_t bands, uint32_t *best);

// reference.c has the same in sequential C.
void classify_reference(const float *cube, size_t pixels, const float *library, size_t spectra,
                        size_t bands, uint32_t *best);

// Compiles a .cl file of your folder, with options such as "-DTILE=16" or "". The checker has it.
cl_program lab_build(const Device *device, const char *file, const char *options);

#endif
