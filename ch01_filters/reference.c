// What the filters compute, as plainly as C can say it. Every kernel must agree with this exactly.
//
// Each function works on copies of the two structs. Otherwise the compiler would have to assume
// that storing a pixel may change their sizes, and read those again for every pixel.
#include "filters.h"

#include <math.h>

// The weights 1 2 1 on three pixels.
static inline int64_t weighted(const Image *image, size_t first, size_t middle, size_t last) {
    return image_get(image, first) + 2 * image_get(image, middle) + image_get(image, last);
}

// The neighbours of row or column i, of n. At the border the edge repeats.
static size_t before(size_t i) {
    return i > 0 ? i - 1 : 0;
}

static size_t after(size_t i, size_t n) {
    return i + 1 < n ? i + 1 : i;
}

void gauss_reference(const Image *in, Image *out) {
    Image from = *in, to = {in->width, in->height, in->maxval, out->pixels};
    for (size_t y = 0, width = from.width; y < from.height; y++) {
        size_t above = before(y) * width, row = y * width, below = after(y, from.height) * width;
        for (size_t x = 0; x < width; x++) {
            size_t left = before(x), right = after(x, width);
            int64_t sum = weighted(&from, above + left, above + x, above + right) +
                          2 * weighted(&from, row + left, row + x, row + right) +
                          weighted(&from, below + left, below + x, below + right);
            image_set(&to, row + x, (sum + 8) / 16);
        }
    }
}

// Dx and Dy are the slides' names. Their Dx is in fact the change from row to row.
void sobel_reference(const Image *in, Image *out) {
    Image from = *in, to = {in->width, in->height, in->maxval, out->pixels};
    for (size_t y = 0, width = from.width; y < from.height; y++) {
        size_t above = before(y) * width, row = y * width, below = after(y, from.height) * width;
        for (size_t x = 0; x < width; x++) {
            size_t left = before(x), right = after(x, width);
            int64_t dx = weighted(&from, above + left, above + x, above + right) -
                         weighted(&from, below + left, below + x, below + right);
            int64_t dy = weighted(&from, above + right, row + right, below + right) -
                         weighted(&from, above + left, row + left, below + left);
            double magnitude = sqrt((double)(dx * dx + dy * dy)) + 0.5; // the cast rounds down
            image_set(&to, row + x, MIN((uint32_t)magnitude, from.maxval));
        }
    }
}

void bitplane_reference(const Image *in, uint32_t bit, Image *out) {
    Image from = *in, to = {in->width, in->height, in->maxval, out->pixels};
    for (size_t i = 0; i < image_count(&from); i++)
        image_set(&to, i, image_get(&from, i) & 1u << bit ? from.maxval : 0);
}
