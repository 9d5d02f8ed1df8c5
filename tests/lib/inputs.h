// Generated inputs for the tests, the benchmarks and the demo. The same call gives the same data.
#ifndef INPUTS_H
#define INPUTS_H

#include "pgm.h"

uint64_t random_bits(uint64_t *state); // SplitMix64
double random_unit(uint64_t *state);   // in [0, 1)

Image constant_image(uint32_t width, uint32_t height, uint32_t maxval, uint32_t value);
Image random_image(uint32_t width, uint32_t height, uint32_t maxval, uint64_t seed);
Image image_of(uint32_t width, uint32_t height, uint32_t maxval, const uint32_t *values);

// Lit spheres over a chequered floor, hazy and with some noise: a stand-in for a photograph.
Image scene_image(uint32_t width, uint32_t height, uint32_t maxval);

// White figures on black. They just fill an image whose side is such a power, and are cut off else.
Image sierpinski_triangle(uint32_t side);                 // a power of 2
Image sierpinski_carpet(uint32_t width, uint32_t height); // a power of 3

// A cube, pixel after pixel with the bands together: fields of four materials that blend at their
// borders, a few small spots of a fifth, and noise. free() it.
float *scene_cube(uint32_t lines, uint32_t samples, uint32_t bands);

#endif
