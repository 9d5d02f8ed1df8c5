// What the filters compute, as plainly as C can say it. Every kernel must agree with this exactly.
//
// Each function works on copies of the two structs. Otherwise the compiler would have to assume
// that storing a pixel may change their sizes, and read those again for every pixel.
#include "filters.h"

#include <math.h>

// Three pixels, one above the other. As x moves on, a 3 x 3 window needs only one new column.
typedef struct {
    int above, middle, below;
} Column;

// Beyond the last column and beyond the first and last row, the edge repeats.
static inline Column column_at(const Image *image, size_t x, size_t y) {
    size_t width = image->width, i = y * width + MIN(x, width - 1);
    return (Column){image_get(image, y > 0 ? i - width : i), image_get(image, i),
                    image_get(image, y + 1 < image->height ? i + width : i)};
}

void gauss_reference(const Image *in, Image *out) {
    Image from = *in, to = {in->width, in->height, in->maxval, out->pixels};
    for (size_t y = 0; y < from.height; y++) {
        Column left = column_at(&from, 0, y), centre = left;
        for (size_t x = 0; x < from.width; x++) {
            Column right = column_at(&from, x + 1, y);
            // clang-format off
            int sum =     left.above  + 2 * centre.above  +     right.above
                    + 2 * left.middle + 4 * centre.middle + 2 * right.middle
                    +     left.below  + 2 * centre.below  +     right.below;
            // clang-format on
            image_set(&to, y * from.width + x, (sum + 8) / 16);
            left = centre;
            centre = right;
        }
    }
}

// Dx and Dy are the slides' names. Their Dx is in fact the change from row to row.
void sobel_reference(const Image *in, Image *out) {
    Image from = *in, to = {in->width, in->height, in->maxval, out->pixels};
    for (size_t y = 0; y < from.height; y++) {
        Column left = column_at(&from, 0, y), centre = left;
        for (size_t x = 0; x < from.width; x++) {
            Column right = column_at(&from, x + 1, y);
            int64_t dx = (left.above + 2 * centre.above + right.above) -
                         (left.below + 2 * centre.below + right.below);
            int64_t dy = (right.above + 2 * right.middle + right.below) -
                         (left.above + 2 * left.middle + left.below);
            double magnitude = sqrt((double)(dx * dx + dy * dy)) + 0.5; // the cast rounds down
            image_set(&to, y * from.width + x, MIN((uint32_t)magnitude, from.maxval));
            left = centre;
            centre = right;
        }
    }
}

void bitplane_reference(const Image *in, uint32_t bit, Image *out) {
    Image from = *in, to = {in->width, in->height, in->maxval, out->pixels};
    for (size_t i = 0; i < image_count(&from); i++)
        image_set(&to, i, image_get(&from, i) & 1u << bit ? from.maxval : 0);
}
