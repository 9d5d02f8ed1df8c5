// Turns raw files and images into complex points, and a spectrum into a picture.
#include "dft.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

Complex *read_signal(const char *path, const Shape *shape, bool real) {
    size_t points = shape_points(shape), bytes = points * (real ? sizeof(float) : sizeof(Complex));
    FILE *file = input_open(path);
    int64_t found = input_left(file);
    Complex *signal = NULL;
    if (found < 0 || (size_t)found == bytes) { // a pipe shows its size only when it is read
        signal = allocate(points, sizeof *signal);
        found = (int64_t)fread(signal, 1, bytes, file);
        while ((size_t)found < 2 * bytes + 4096 && getc(file) != EOF)
            found++;
    }
    if (!signal || (size_t)found != bytes)
        fail("%s: has %lld bytes%s, but %zu %s float32 points take %zu; check --shape and --real",
             path, (long long)found, signal && !feof(file) ? " or more" : "", points,
             real ? "real" : "complex", bytes);
    fclose(file);

    for (size_t i = points; real && i-- > 0;) // from the back, so that no value is overwritten
        signal[i] = (Complex){i % 2 ? signal[i / 2].im : signal[i / 2].re, 0};
    for (size_t i = 0; i < points; i++)
        if (!isfinite(signal[i].re) || !isfinite(signal[i].im))
            fail("%s: point %zu is not finite, and would spoil every bin; is the file float32?",
                 path, i);
    return signal;
}

Complex *read_images(const char *path, bool as_volume, Shape *shape) {
    FILE *file = input_open(path);
    int first = ungetc(getc(file), file);
    if (first != 'P' &&
        (has_suffix(path, ".raw") || has_suffix(path, ".bin") || has_suffix(path, ".c64")))
        fail("%s: is not an image; raw points need --shape", path);
    Complex *signal = NULL;
    size_t room = 0, points = 0;
    uint32_t images = 0, width = 0, height = 0, maxval = 0;
    for (bool more = true; more; images++) {
        Image image = pgm_next(file, path);
        if (images > 0 &&
            (image.width != width || image.height != height || image.maxval != maxval))
            fail("%s: image %u differs from the first in size or maxval, so they are no volume",
                 path, images + 1);
        width = image.width, height = image.height, maxval = image.maxval;
        if (points + image_count(&image) > MAX_POINTS)
            fail("%s: is past the limit of %d points", path, MAX_POINTS);
        if (points == room) {
            room += MAX(room, image_count(&image));
            Complex *larger = allocate(room, sizeof *larger);
            if (signal)
                memcpy(larger, signal, points * sizeof *signal);
            free(signal);
            signal = larger;
        }
        for (size_t i = 0; i < image_count(&image); i++)
            signal[points++] = (Complex){(float)image_get(&image, i), 0};
        free(image.pixels);
        more = pgm_more(file, path);
        if (more && !as_volume)
            notice("%s: holds several images; using the first", path);
        more &= as_volume;
    }
    fclose(file);
    *shape = images > 1 ? (Shape){3, {images, height, width}} : (Shape){2, {height, width}};
    return signal;
}

static double brightness(Complex bin) {
    return log1p(hypot((double)bin.re, (double)bin.im));
}

Image spectrum_picture(const Shape *shape, const Complex *bins) {
    size_t height = shape->sides[0], width = shape->sides[1];
    double brightest = 0;
    for (size_t i = 0; i < height * width; i++)
        brightest = fmax(brightest, brightness(bins[i]));
    double scale = brightest > 0 ? 255 / brightest : 0;

    Image picture = image_new(width, height, 255);
    for (size_t y = 0; y < height; y++) // zero frequency moves from the corner to the middle
        for (size_t x = 0; x < width; x++)
            image_set(&picture, (y + height / 2) % height * width + (x + width / 2) % width,
                      lround(scale * brightness(bins[y * width + x])));
    return picture;
}
