// Chapter 3 beside a plain copy, since no library counts boxes.
#include "cases.h"
#include "compare.h"

#include <stdlib.h>

static void our_boxes(Run *run, const Image *in, void *out) {
    Figure figure = figure_of(*in);
    Points points = measure(run, BOX, &figure);
    uint32_t *values = out;
    for (size_t i = 0; i < MAX_SIZES; i++)
        values[i] = i < points.sizes.count ? (uint32_t)points.measures[i] : 0;
    values[MAX_SIZES] = points.foreground;
}

int main(int argc, char **argv) {
    uint32_t side = compare_start(argc, argv);
    Image in = sierpinski_carpet(side, side);
    compare(&(Comparison){"box", &box_ladder, &in, our_boxes, MAX_SIZES + 1, sizeof(uint32_t)});
    free(in.pixels);
    return compare_finish();
}
