// From files to points, and back.
#ifndef FILES_H
#define FILES_H

#include "dft.h"
#include "pgm.h"

// signal.c: files as points. free() what they return. Real values come packed, two in each point,
// but in an array that has room for widen().
Complex *read_signal(const char *path, const Shape *shape, bool real);
void write_signal(const char *path, const Shape *shape, const Complex *signal);
Complex *read_images(const char *path, Shape *shape, uint32_t *maxval); // one, or a volume

void widen(Complex *signal, size_t values); // gives each packed value a point of its own
// Sums on the way to a result can overflow although the result fits. So huge values are divided by
// a power of 2 first, which is exact. Returns that divisor, or 1, by which to multiply the result.
float make_headroom(Complex *signal, size_t floats);
void multiply(Complex *signal, size_t floats, float factor);

// picture.c: points as an image. A volume's images stand one below the other; free() the pixels.
Image spectrum_picture(const Shape *shape, const Complex *bins);
Image filtered_picture(const Shape *shape, Filter filter, const Complex *signal, bool packed,
                       uint32_t maxval);
void write_picture(const char *path, const Shape *shape, const Image *picture);

#endif
