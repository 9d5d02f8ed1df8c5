// Chapter 1 beside its peers.
#include "advanced.h"
#include "compare.h"

#include <stdlib.h>

static void our_gauss(Run *run, const Image *in, void *out) {
    apply_filter(run, GAUSS, 0, in, &(Image){in->width, in->height, in->maxval, out});
}

static void our_sobel(Run *run, const Image *in, void *out) {
    apply_filter(run, SOBEL, 0, in, &(Image){in->width, in->height, in->maxval, out});
}

int main(int argc, char **argv) {
    uint32_t side = compare_start(argc, argv);
    Image in = random_image(side, side, 255, 1);
    compare(&(Comparison){"gauss", &gauss_ladder, &in, our_gauss, image_count(&in), 1});
    compare(&(Comparison){"sobel", &sobel_ladder, &in, our_sobel, image_count(&in), 1});
    free(in.pixels);
    return compare_finish();
}
