// The windows of KPPI and AMEE. A window's places count in raster order.
#include "strip.h"

#define PLACES (WINDOW * WINDOW)

// The pixel that is (dx, dy) away from another, if there is one and it is valid.
int pixel_beside(Strip strip, global const uchar *valid, uint pixel, int dx, int dy) {
    uint line = pixel / strip.samples; // NOLINT(clang-analyzer-core.DivideZero): never empty
    uint x = pixel - line * strip.samples + dx, y = line + dy; // below 0 wraps round to huge
    bool inside = x < strip.samples && y < strip.lines;
    return inside && valid[y * strip.samples + x] ? y * strip.samples + x : NO_PIXEL;
}

int window_pixel(Strip strip, global const uchar *valid, uint centre, int place) {
    return pixel_beside(strip, valid, centre, place % WINDOW - WINDOW / 2,
                        place / WINDOW - WINDOW / 2);
}
