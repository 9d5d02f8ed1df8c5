// From files to points, and back.
#ifndef FILES_H
#define FILES_H

#include "ladder.h"
#include "pgm.h"

// signal.c: files as points. free() what they return. Real values come packed, two in each point,
// but in an array that has room for widen().
Complex *read_signal(const char *path, const Shape *shape, bool real);
void write_signal(const char *path, const Shape *shape, const Complex *signal);
Image read_images(const char *path, Shape *shape); // one, or those of a volume below each other

void widen(Complex *signal, size_t values); // gives each packed value a point of its own
// Sums on the way to a result can overflow although the result fits. So huge values are divided by
// a power of 2 first, which is exact. Returns that divisor, or 1, by which to multiply the result.
float make_headroom(Complex *signal, size_t floats);
void multiply(Complex *signal, size_t floats, float factor);

// border.c: an image as real values, which are mirrored to fill a larger shape.
Shape mirrored_shape(const char *path, Shape shape, Filter filter, uint32_t maxval);
Complex *pad_images(const Image *stack, const Shape *shape, const Shape *padded);

// picture.c: points as an image. A volume's images stand one below the other.
float spectrum_scale(const Image *stack); // from log(1 + |X|) to a grey level
void draw_spectrum(const Shape *shape, const Complex *bins, float scale, Image *picture);
// `step` is the distance between two real values: 1 if they are packed, else 2.
void draw_filtered(const Shape *shape, const Task *done, size_t step, Image *picture);
void write_picture(const char *path, const Shape *shape, const Image *picture);

#endif
