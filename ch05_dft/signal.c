// Reads raw files and images as complex points, and writes raw points.
#include "dft.h"

#include <stdlib.h>

static size_t first_not_finite(const Complex *signal, size_t points) {
    size_t i = 0;
    while (i < points && isfinite(signal[i].re) && isfinite(signal[i].im))
        i++;
    return i;
}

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
    size_t bad = first_not_finite(signal, points);
    if (bad < points)
        fail("%s: point %zu is not finite, and would spoil every bin; is the file float32?", path,
             bad);
    return signal;
}

void write_signal(const char *path, const Shape *shape, const Complex *signal) {
    size_t points = shape_points(shape);
    if (first_not_finite(signal, points) < points)
        fail("%s: the sums overflow float32; scale the input down, or check that it is float32",
             path);
    fwrite(signal, sizeof *signal, points, output_open(path));
}

Complex *read_images(const char *path, Shape *shape, uint32_t *maxval) {
    FILE *file = input_open(path);
    int first = ungetc(getc(file), file);
    if (first != 'P' && (has_suffix(path, ".raw") || has_suffix(path, ".bin") ||
                         has_suffix(path, ".c64") || has_suffix(path, ".f32")))
        fail("%s: is not an image; raw points need --shape", path);
    Complex *signal = NULL;
    size_t room = 0, points = 0;
    uint32_t images = 0, width = 0, height = 0;
    for (bool more = true; more; images++) {
        Image image = pgm_next(file, path);
        if (images > 0 &&
            (image.width != width || image.height != height || image.maxval != *maxval))
            fail("%s: image %u differs from the first in size or maxval, so they are no volume",
                 path, images + 1);
        width = image.width, height = image.height, *maxval = image.maxval;
        if (points + image_count(&image) > MAX_POINTS)
            fail("%s: is past the limit of %d points", path, MAX_POINTS);
        if (points == room) {
            room += MAX(room, image_count(&image));
            signal = enlarge(signal, points * sizeof *signal, room * sizeof *signal);
        }
        for (size_t i = 0; i < image_count(&image); i++)
            signal[points++] = (Complex){(float)image_get(&image, i), 0};
        free(image.pixels);
        more = pgm_more(file, path);
    }
    fclose(file);
    *shape = images > 1 ? (Shape){3, {images, height, width}} : (Shape){2, {height, width}};
    return signal;
}
