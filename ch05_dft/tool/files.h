// From files to points, and back.
#ifndef FILES_H
#define FILES_H

#include "dft.h"
#include "pgm.h"

// signal.c: files as points. free() what they return.
Complex *read_signal(const char *path, const Shape *shape, bool real);
void write_signal(const char *path, const Shape *shape, const Complex *signal);
Complex *read_images(const char *path, Shape *shape, uint32_t *maxval); // one, or a volume

// picture.c: points as an image. A volume's images stand one below the other; free() the pixels.
Image spectrum_picture(const Shape *shape, const Complex *bins);
Image filtered_picture(const Shape *shape, Filter filter, const Complex *signal, uint32_t maxval);
void write_picture(const char *path, const Shape *shape, const Image *picture);

#endif
