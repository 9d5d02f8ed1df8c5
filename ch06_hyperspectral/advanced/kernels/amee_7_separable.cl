// Idea: a separable box filter. Lay out the angles from one pixel to all those round it as an image
// of SPAN x SPAN. Its sum in a window is then a box of WINDOW x WINDOW in that image, and the boxes
// of its windows overlap. So add up each row of a box once, for all the boxes that share it. That
// takes about 2 WINDOW^3 loads a pixel, where `vote` takes WINDOW^4 / 2 and keeps its sums in
// memory.
//
// Two equal pixels of a window add the same angles in the same order, so they still tie exactly.
//
// Launch: `registers` finds the angles. Then window_sums has the range pixels x WINDOW, and
// vote_by_sums one work-item a window. `sums` has a plane for each place in a window.
#include "amee_6_registers.cl"

// A pair's angle is stored with its earlier pixel.
float angle_to(Strip strip, global const float *angles, uint x, uint y, int dx, int dy) {
    bool is_later = dy > 0 || (dy == 0 && dx > 0);
    if (x + dx >= strip.samples || y + dy >= strip.lines || (dx == 0 && dy == 0))
        return 0;
    return is_later ? angles[angle_index(strip, y * strip.samples + x, partner_number(dx, dy))]
                    : angles[angle_index(strip, (y + dy) * strip.samples + x + dx,
                                         partner_number(-dx, -dy))];
}

// The sums of a pixel in the windows that have it in one of their columns.
kernel void window_sums(Strip strip, global const float *angles, global float *sums) {
    size_t pixel = get_global_id(0), pixels = strip.lines * strip.samples;
    int column = get_global_id(1);
    if (pixel >= pixels || column >= WINDOW)
        return;
    uint x = (uint)pixel % strip.samples, y = (uint)pixel / strip.samples;
    float rows[SPAN] = {0};
    for (int dx = -column; dx < WINDOW - column; dx++) {
#pragma unroll
        for (int row = 0; row < SPAN; row++)
            rows[row] += angle_to(strip, angles, x, y, dx, row - (WINDOW - 1));
    }
#pragma unroll
    for (int above = 0; above < WINDOW; above++) { // the window's rows above the pixel
        float sum = 0;
#pragma unroll
        for (int row = 0; row < WINDOW; row++)
            sum += rows[WINDOW - 1 - above + row];
        sums[(above * WINDOW + column) * pixels + pixel] = sum;
    }
}

kernel void vote_by_sums(Strip strip, global const float *sums, global const uchar *valid,
                         global uint *votes) {
    size_t centre = strip.begin + get_global_id(0), pixels = strip.lines * strip.samples;
    if (centre >= strip.end)
        return;
    float best = -1;
    int winner = NO_PIXEL, present = 0;
#pragma unroll WINDOW
    for (int place = 0; place < PLACES; place++) {
        int pixel = window_pixel(strip, valid, centre, place);
        float sum = pixel == NO_PIXEL ? -1 : sums[place * pixels + pixel];
        present += pixel != NO_PIXEL;
        if (sum > best) {
            best = sum;
            winner = pixel;
        }
    }
    if (present >= 2)
        atomic_inc(&votes[winner]);
}
