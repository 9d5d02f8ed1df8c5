// Draws a histogram. Levels run from left to right, and both curves fill the height.
#include "plot.h"

#include <string.h>

enum { WIDTH = 512, HEIGHT = 256, WHITE = 255, BAR = 170, CURVE = 0 };

// Paints a column from height `low` up to, but not including, `high`.
static void paint(Image *plot, uint32_t x, uint32_t low, uint32_t high, uint32_t shade) {
    for (uint32_t y = low; y < high; y++)
        image_set(plot, (HEIGHT - 1 - y) * WIDTH + x, shade);
}

Image plot_histogram(const uint32_t *cumulative, uint32_t maxval) {
    // A column shows one level, or the highest of several, so that no narrow peak is lost.
    uint64_t bars[WIDTH] = {0}, reached[WIDTH], tallest = 1;
    for (uint32_t x = 0; x < WIDTH; x++) {
        uint32_t first = x * (maxval + 1) / WIDTH;
        uint32_t end = MAX((x + 1) * (maxval + 1) / WIDTH, first + 1);
        for (uint32_t v = first; v < end; v++)
            bars[x] = MAX(bars[x], cumulative[v] - (v ? cumulative[v - 1] : 0));
        reached[x] = cumulative[end - 1];
        tallest = MAX(tallest, bars[x]);
    }

    Image plot = image_new(WIDTH, HEIGHT, WHITE);
    memset(plot.pixels, WHITE, image_count(&plot));
    for (uint32_t x = 0, before = 0; x < WIDTH; x++) {
        uint32_t curve = reached[x] * (HEIGHT - 2) / cumulative[maxval];
        paint(&plot, x, 0, (bars[x] * HEIGHT + tallest - 1) / tallest, BAR);
        paint(&plot, x, before, curve + 2, CURVE);
        before = curve;
    }
    return plot;
}
