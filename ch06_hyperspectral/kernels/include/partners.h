// A pixel's partners are the later pixels that can share a window with it. The buffer `angles` has
// the angle from every valid pixel to each of its partners, and 0 for one that is missing.
//
//   partners of P, at WINDOW = 3:    .  .  P  0  1
//                                    2  3  4  5  6
//                                    7  8  9 10 11
#include "windows.h"

#define SPAN (2 * WINDOW - 1)
#define PARTNERS (2 * WINDOW * (WINDOW - 1))

int partner_number(int dx, int dy) {
    return dy * SPAN + dx - 1;
}

int partner_of(Strip strip, global const uchar *valid, uint pixel, int partner) {
    int cell = partner + WINDOW; // of the drawing, in raster order
    return pixel_beside(strip, valid, pixel, cell % SPAN - (WINDOW - 1), cell / SPAN);
}

// The place of an angle in `angles`. Each step chooses its own layout, and defines this.
size_t angle_index(Strip strip, size_t pixel, size_t partner);

// Unrolled, the sums of `vote` are registers. A larger window would take seconds to compile.
#if WINDOW <= 5
#define UNROLL_IF_SMALL _Pragma("unroll")
#else
#define UNROLL_IF_SMALL
#endif

// One work-item a window. Each pixel's sum runs over the others in raster order, so that equal
// pixels get equal sums, and the first of them wins.
kernel void vote(Strip strip, global const float *angles, global const uchar *valid,
                 global uint *votes) {
    size_t centre = strip.begin + get_global_id(0);
    if (centre >= strip.end)
        return;
    float sums[PLACES] = {0}, best = -1;
    int winner = NO_PIXEL, present = 0;
    UNROLL_IF_SMALL
    for (int place = 0; place < PLACES; place++) {
        int pixel = window_pixel(strip, valid, centre, place);
        if (pixel == NO_PIXEL)
            continue;
        float sum = sums[place];
        UNROLL_IF_SMALL
        for (int y = place / WINDOW; y < WINDOW; y++) {
#pragma unroll
            for (int x = 0; x < WINDOW; x++) {
                int partner = partner_number(x - place % WINDOW, y - place / WINDOW);
                if (partner >= 0) {
                    float angle = angles[angle_index(strip, pixel, partner)];
                    sum += angle;
                    sums[y * WINDOW + x] += angle;
                }
            }
        }
        present++;
        if (sum > best) {
            best = sum;
            winner = pixel;
        }
    }
    if (present >= 2)
        atomic_inc(&votes[winner]);
}
