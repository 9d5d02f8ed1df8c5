// Turns a spectrum or a filtered signal into an image, or into the images of a volume.
#include "files.h"

static double power(Complex bin) {
    return (double)bin.re * bin.re + (double)bin.im * bin.im;
}

// Zero frequency moves from the start of each axis to its middle.
static size_t centred(const Shape *shape, size_t row) {
    size_t height = shape->sides[shape->rank - 2], depth = shape->rank == 3 ? shape->sides[0] : 1;
    return (row / height + depth / 2) % depth * height + (row % height + height / 2) % height;
}

// No pixel is negative, so the largest bin is the first, which is their sum.
float spectrum_scale(const Image *stack) {
    uint64_t sum = 0;
    for (size_t i = 0; i < image_count(stack); i++)
        sum += image_get(stack, i);
    return sum ? (float)(255 / log1p((double)sum)) : 0;
}

void draw_spectrum(const Shape *shape, const Complex *bins, float scale, Image *picture) {
    for (size_t row = 0, width = picture->width; row < picture->height; row++) {
        size_t start = centred(shape, row) * width;
        for (size_t x = 0, to = width / 2; x < width; x++, to = to + 1 < width ? to + 1 : 0)
            image_set(picture, start + to, lround(fmin(scale * log1p(sqrt(power(*bins++))), 255)));
    }
}

void draw_filtered(const Shape *shape, const Task *done, size_t step, Image *picture) {
    const Shape *padded = &done->shape;
    Image out = *picture;
    double offset = (done->filter->high ? (out.maxval + 1) / 2 : 0) + 0.5;
    for (size_t row = 0, height = shape_side(shape, 1); row < out.height; row++) {
        size_t from = row / height * shape_side(padded, 1) + row % height;
        const float *values = (const float *)done->out + step * from * shape_side(padded, 0);
        for (size_t x = 0; x < out.width; x++) {
            double level = values[step * x] + offset;
            image_set(&out, row * out.width + x,
                      level >= out.maxval ? out.maxval
                      : level > 0         ? (uint32_t)level
                                          : 0);
        }
    }
}

void write_picture(const char *path, const Shape *shape, const Image *picture) {
    FILE *file = output_open(path);
    Image slice = *picture;
    slice.height = shape->sides[shape->rank - 2];
    for (uint32_t top = 0; top < picture->height; top += slice.height) {
        slice.pixels = (uint8_t *)picture->pixels + (size_t)top * slice.width * pixel_size(&slice);
        pgm_put_rows(file, &slice, 0, slice.height);
    }
}
