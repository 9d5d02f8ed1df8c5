// Idea: kernel fusion. One kernel does all of a window's work. Its list and its sums stay private,
// so one angle can be added to the sums of both its pixels, and an atomic takes the place of the
// host's count.
// Launch: one work-item a window. strip.h lists the arguments.
#include "normalise.h"
#include "windows.h"

kernel void vote(Strip strip, global const float *units, global const uchar *valid,
                 global uint *votes) {
    size_t centre = strip.begin + get_global_id(0);
    if (centre >= strip.end)
        return;
    int pixels[PLACES], present = 0;
    for (int place = 0; place < PLACES; place++) {
        int pixel = window_pixel(strip, valid, centre, place);
        if (pixel != NO_PIXEL)
            pixels[present++] = pixel;
    }

    float sums[PLACES] = {0};
    int best = 0;
    for (int i = 0; i < present; i++) {
        for (int later = i + 1; later < present; later++) {
            float angle = unit_angle(strip, units, pixels[i], pixels[later]);
            sums[i] += angle;
            sums[later] += angle;
        }
        if (sums[i] > sums[best])
            best = i;
    }
    if (present >= 2)
        atomic_inc(&votes[pixels[best]]);
}
