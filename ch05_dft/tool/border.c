// A DFT takes its input to repeat, so a filter would blur each border into the opposite one. This
// pads an image with its own mirror image, which keeps the opposite border out of reach.
//
//   a b c d e f | f e d  c b a | a b c ...     the image, the padding, and the next period
#include "files.h"

// The pixels beyond which the filter's kernel cannot move a result by half a level. A Gaussian has
// a few standard deviations. But it is cut off at half a cycle a pixel, and the slope that it has
// there adds a tail that falls only as 1 / n^2.
static double reach(Filter filter, uint32_t maxval) {
    double sigma = 1 / (2 * M_PI * filter.cutoff);
    double slope = 0.5 / filter.cutoff * gaussian(filter, 1, 2) / filter.cutoff;
    return fmax(fmax((maxval > 255 ? 5 : 4) * sigma, slope * maxval / (M_PI * M_PI)), 16);
}

static bool suits_fft(uint64_t length) {
    uint64_t rest = length;
    for (uint64_t prime = 2; prime <= 5; prime++)
        while (rest % prime == 0)
            rest /= prime;
    return rest == 1 && length % 32 == 0;
}

Shape mirrored_shape(const char *path, Shape shape, Filter filter, uint32_t maxval) {
    uint64_t points = 1;
    for (uint32_t *side = shape.sides; side < shape.sides + shape.rank; points *= *side++) {
        uint64_t whole =
            *side == 1 ? 1 : 2 * *side; // a period of the mirrored image, so it is exact
        uint64_t length = (uint64_t)fmin(*side + 2 * ceil(reach(filter, maxval)), (double)whole);
        while (length < whole && !suits_fft(length))
            length++;
        if (length > MAX_POINTS || points * length > 2 * (uint64_t)MAX_POINTS)
            fail("%s: is too large to be mirrored for this --cutoff; cut it up, or give --border "
                 "wrap",
                 path);
        *side = length;
    }
    return shape;
}

// The pixel that place i of the padded line shows.
static size_t source_of(size_t i, size_t side, size_t padded) {
    return i < side ? i : i < (side + padded + 1) / 2 ? 2 * side - 1 - i : padded - 1 - i;
}

Complex *pad_images(const Image *stack, const Shape *shape, const Shape *padded) {
    Complex *signal = allocate(shape_points(padded), sizeof *signal);
    float *to = (float *)signal;
    size_t width = shape_side(shape, 0), height = shape_side(shape, 1),
           length = shape_side(padded, 0);
    for (size_t z = 0; z < shape_side(padded, 2); z++) {
        size_t image = source_of(z, shape_side(shape, 2), shape_side(padded, 2));
        for (size_t y = 0; y < shape_side(padded, 1); y++, to += length) {
            size_t row = image * height + source_of(y, height, shape_side(padded, 1));
            for (size_t x = 0; x < width; x++)
                to[x] = (float)image_get(stack, row * width + x);
            for (size_t x = width; x < length; x++)
                to[x] = to[source_of(x, width, length)];
        }
    }
    return signal;
}
