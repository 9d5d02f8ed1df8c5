// Chapter 2 beside its peers. OpenCV's formula is cdf-min.
#include "advanced.h"
#include "compare.h"

#include <stdlib.h>

static void our_equalize(Run *run, const Image *in, void *out) {
    equalize(run, in, FORMULA_CDF_MIN, &(Image){in->width, in->height, in->maxval, out});
}

static void our_count(Run *run, const Image *in, void *out) {
    uint32_t *counts = out;
    count_levels(run, in, counts);
    for (size_t level = 255; level > 0; level--)
        counts[level] -= counts[level - 1];
}

int main(int argc, char **argv) {
    uint32_t side = compare_start(argc, argv);
    Image in = random_image(side, side, 255, 1);
    compare(&(Comparison){"equalize", &histogram_ladder, &in, our_equalize, image_count(&in), 1});
    compare(&(Comparison){"count", &histogram_ladder, &in, our_count, 256, sizeof(uint32_t)});
    free(in.pixels);
    return compare_finish();
}
