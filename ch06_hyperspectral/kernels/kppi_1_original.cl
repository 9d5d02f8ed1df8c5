// The document's design, as section 5.3 recalls it: the windows are listed once, and then two
// kernels run for each iteration. Every window counts in cells of its own, so there are no atomics,
// and the host adds the cells up.
// Launch: one work-item a window. strip.h lists the arguments.
//
//   cube     image_vector      windows  ventana_vector: each window's PLACES pixel indices
//   vectors  gen_vector        tallies  ventana_res: the votes of each window's PLACES places, at 0
#include "extremes.h"
#include "random.h"
#include "windows.h"

// The same lists as AMEE's, for the windows of the strip.
kernel void find_windows(Strip strip, global const uchar *valid, global int *windows) {
    size_t w = get_global_id(0);
    for (int place = 0; place < PLACES && w < strip.end - strip.begin; place++)
        windows[w * PLACES + place] = window_pixel(strip, valid, strip.begin + w, place);
}

kernel void generate_vectors(Strip strip, uint seed, uint iteration, global float *vectors) {
    size_t w = get_global_id(0);
    if (w >= strip.end - strip.begin)
        return;
    uint of_window = window_key(seed, strip.origin + strip.begin + w);
    uint of_iteration = iteration_key(seed, iteration);
    for (uint b = 0; b < strip.bands; b++)
        vectors[w * strip.bands + b] = component(of_window, of_iteration, b);
}

kernel void project(Strip strip, global const float *cube, global const int *windows,
                    global const float *vectors, global uint *tallies) {
    size_t w = get_global_id(0);
    if (w >= strip.end - strip.begin)
        return;
    Extremes found = NO_EXTREMES; // of places, not of pixels
    int present = 0;
    for (int place = 0; place < PLACES; place++) {
        int pixel = windows[w * PLACES + place];
        if (pixel == NO_PIXEL)
            continue;
        float sum = 0;
        for (uint b = 0; b < strip.bands; b++)
            sum = fma(cube[(size_t)pixel * strip.bands + b], vectors[w * strip.bands + b], sum);
        consider(&found, sum, place);
        present++;
    }
    if (present >= 2) {
        tallies[w * PLACES + found.highest]++;
        tallies[w * PLACES + found.lowest]++;
    }
}
