// Reads raw files and images as complex points, and writes raw points.
#include "files.h"
#include "paths.h"

#include <stdlib.h>
#include <string.h>

static size_t first_not_finite(const Complex *signal, size_t floats) {
    size_t i = 0;
    while (i < floats && isfinite(((const float *)signal)[i]))
        i++;
    return i;
}

void widen(Complex *signal, size_t values) {
    for (size_t i = values; i-- > 0;) // from the back, so that no value is overwritten
        signal[i] = (Complex){((const float *)signal)[i], 0};
}

void multiply(Complex *signal, size_t floats, float factor) {
    for (size_t i = 0; factor != 1 && i < floats; i++)
        ((float *)signal)[i] *= factor;
}

// No step's sums are 2^80 times its largest input, and a float goes up to 2^128.
float make_headroom(Complex *signal, size_t floats) {
    bool huge = false;
    for (size_t i = 0; i < floats; i++)
        huge |= fabsf(((const float *)signal)[i]) > 0x1p48f;
    multiply(signal, floats, huge ? 0x1p-80f : 1);
    return huge ? 0x1p80f : 1;
}

Complex *read_signal(const char *path, const Shape *shape, bool real) {
    size_t points = shape_points(shape), bytes = points * (real ? sizeof(float) : sizeof(Complex));
    FILE *file = input_open(path);
    int64_t found = input_left(file);
    char start[256];
    size_t head = fread(start, 1, sizeof start, file);
    check_raw(path, start, head);
    Complex *signal = NULL;
    if (found < 0 || (size_t)found == bytes) { // a pipe shows its size only when it is read
        signal = memcpy(allocate(points, sizeof *signal), start, MIN(head, bytes));
        found = (int64_t)(head +
                          (head < bytes ? fread((char *)signal + head, 1, bytes - head, file) : 0));
        while ((size_t)found < 2 * bytes + 4096 && getc(file) != EOF)
            found++;
    }
    if (!signal || (size_t)found != bytes)
        fail("%s: has %lld bytes%s, but %zu %s float32 points take %zu; check --shape and --real",
             path, (long long)found, signal && !feof(file) ? " or more" : "", points,
             real ? "real" : "complex", bytes);
    fclose(file);

    size_t bad = first_not_finite(signal, bytes / sizeof(float)) / (real ? 1 : 2);
    if (bad < points)
        fail("%s: point %zu is not finite, and would spoil every bin; is the file float32?", path,
             bad);
    return signal;
}

void write_signal(const char *path, const Shape *shape, const Complex *signal) {
    size_t points = shape_points(shape);
    if (first_not_finite(signal, 2 * points) < 2 * points)
        fail("%s: the sums overflow float32; scale the input down, or check that it is float32",
             path);
    fwrite(signal, sizeof *signal, points, output_open(path));
}

static _Noreturn void refuse_volume(const char *path) {
    fail("%s: is past the limit of %d points; cut it up", path, MAX_POINTS);
}

// All the file's images, one below the other. They are not yet widened to points, so a volume that
// is past the limit is refused with little memory.
static Image read_stack(FILE *file, const char *path, uint32_t *images) {
    int64_t size = input_left(file);
    PgmInput first = pgm_start(file, path, MAX_POINTS);
    Image stack = first.shape;
    size_t each = image_count(&stack), bytes = each * pixel_size(&stack), count = 1;
    // A binary file's size tells how many such images it holds, each with its header.
    uint64_t stride = size - input_left(file) + (uint64_t)bytes * (first.kind == 6 ? 3 : 1);
    if (size >= 0 && first.kind > 3 && size / stride > MAX_POINTS / each)
        refuse_volume(path);
    stack = pgm_rows(&first, image_new(stack.width, stack.height, stack.maxval));
    for (; pgm_more(file, path); count++) {
        if ((count + 1) * each > MAX_POINTS)
            refuse_volume(path);
        Image image = pgm_next(file, path, MAX_POINTS);
        if (image.width != stack.width || image.height != stack.height ||
            image.maxval != stack.maxval)
            fail("%s: image %zu differs from the first in size or maxval, so they are no volume",
                 path, count + 1);
        if ((count & (count - 1)) == 0) // the room doubles at each power of 2
            stack.pixels =
                enlarge(stack.pixels, count * bytes, MIN(2 * count, MAX_POINTS / each) * bytes);
        memcpy((char *)stack.pixels + count * bytes, image.pixels, bytes);
        free(image.pixels);
    }
    stack.height *= *images = count;
    return stack;
}

Image read_images(const char *path, Shape *shape) {
    FILE *file = input_open(path);
    int first = ungetc(getc(file), file);
    if (first != 'P' && (has_suffix(path, ".raw") || has_suffix(path, ".bin") ||
                         has_suffix(path, ".c64") || has_suffix(path, ".f32")))
        fail("%s: is not an image; raw points need --shape", path);
    uint32_t images;
    Image stack = read_stack(file, path, &images);
    fclose(file);
    uint32_t height = stack.height / images;
    *shape =
        images > 1 ? (Shape){3, {images, height, stack.width}} : (Shape){2, {height, stack.width}};
    return stack;
}
