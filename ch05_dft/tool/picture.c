// Turns a spectrum or a filtered signal into an image, or into the images of a volume.
#include "files.h"

static Image new_picture(const Shape *shape, uint32_t maxval) {
    uint32_t width = shape->sides[shape->rank - 1];
    return image_new(width, shape_points(shape) / width, maxval);
}

static double power(Complex bin) {
    return (double)bin.re * bin.re + (double)bin.im * bin.im;
}

// Zero frequency moves from the start of each axis to its middle.
static size_t centred(const Shape *shape, size_t row) {
    size_t height = shape->sides[shape->rank - 2], depth = shape->rank == 3 ? shape->sides[0] : 1;
    return (row / height + depth / 2) % depth * height + (row % height + height / 2) % height;
}

Image spectrum_picture(const Shape *shape, const Complex *bins) {
    Image picture = new_picture(shape, 255);
    double most = 0;
    for (size_t i = 0; i < image_count(&picture); i++)
        most = MAX(most, power(bins[i]));
    double scale = most > 0 ? 255 / log1p(sqrt(most)) : 0;

    for (size_t row = 0, width = picture.width; row < picture.height; row++) {
        size_t start = centred(shape, row) * width;
        for (size_t x = 0, to = width / 2; x < width; x++, to = to + 1 < width ? to + 1 : 0)
            image_set(&picture, start + to, lround(scale * log(1 + sqrt(power(*bins++)))));
    }
    return picture;
}

Image filtered_picture(const Shape *shape, Filter filter, const Complex *signal, bool packed,
                       uint32_t maxval) {
    Image picture = new_picture(shape, maxval);
    const float *values = (const float *)signal;
    uint32_t offset = filter.high ? (maxval + 1) / 2 : 0;
    for (size_t i = 0; i < image_count(&picture); i++) {
        double level = (double)values[packed ? i : 2 * i] + offset + 0.5;
        image_set(&picture, i, level >= maxval ? maxval : level > 0 ? (uint32_t)level : 0);
    }
    return picture;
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
