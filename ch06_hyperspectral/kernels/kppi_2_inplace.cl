// Idea: a counter-based generator. A random number is cheaper to make than to fetch. Each component
// is made where it is used, and serves all the pixels of the window. With no vectors to store, all
// the iterations run in one launch, and vote with atomics.
// Launch: one work-item for each window and each of `count` iterations from `first` on.
// Adjacent items have the same window, so their loads are broadcasts. strip.h lists the other
// arguments.
#include "extremes.h"
#include "random.h"
#include "windows.h"

kernel void project(Strip strip, global const float *cube, global const uchar *valid, uint seed,
                    uint first, uint count, global uint *votes) {
    size_t centre = strip.begin + get_global_id(0) / count;
    if (centre >= strip.end)
        return;
    uint of_window = window_key(seed, strip.origin + centre);
    uint of_iteration = iteration_key(seed, first + get_global_id(0) % count);

    int pixels[PLACES];
    float sums[PLACES] = {0};
    for (int place = 0; place < PLACES; place++)
        pixels[place] = window_pixel(strip, valid, centre, place);
    for (uint b = 0; b < strip.bands; b++) {
        float random = component(of_window, of_iteration, b);
        for (int place = 0; place < PLACES; place++) // a missing pixel reads pixel 0, in vain
            sums[place] =
                fma(cube[(size_t)max(pixels[place], 0) * strip.bands + b], random, sums[place]);
    }

    Extremes found = NO_EXTREMES;
    int present = 0;
    for (int place = 0; place < PLACES; place++) {
        if (pixels[place] != NO_PIXEL) {
            consider(&found, sums[place], pixels[place]);
            present++;
        }
    }
    if (present >= 2) {
        atomic_inc(&votes[found.highest]);
        atomic_inc(&votes[found.lowest]);
    }
}
