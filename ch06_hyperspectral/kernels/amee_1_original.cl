// The document's design (section 5.3): four kernels. Every result has a cell of its own, so there
// are no atomics, and the host counts the winners.
// Launch: one work-item a window; the middle two kernels once for each place of the window.
// strip.h lists the arguments.
//
//   cube     image_vector      windows  ventana_vector: each window's PLACES pixel indices
//   vectors  gen_vector        sums     ventana_res: each window's PLACES accumulated distances
#include "angles.h"
#include "windows.h"

// 5.3, "calculo de ventanas": lists the window's pixels, with NO_PIXEL where there is none.
kernel void find_windows(Strip strip, global const uchar *valid, global int *windows) {
    size_t w = get_global_id(0);
    if (w >= strip.end - strip.begin)
        return;
    for (int place = 0; place < PLACES; place++)
        windows[w * PLACES + place] = window_pixel(strip, valid, strip.begin + w, place);
}

// 5.3.1, "Generacion de vectores": copies the spectrum at this iteration's place, at length 1.
kernel void generate_vectors(Strip strip, global const float *cube, global const int *windows,
                             uint place, global float *vectors) {
    size_t w = get_global_id(0);
    if (w >= strip.end - strip.begin || windows[w * PLACES + place] == NO_PIXEL)
        return;
    global const float *spectrum = cube + (size_t)windows[w * PLACES + place] * strip.bands;
    float factor = unit_factor(spectrum, strip.bands);
    for (uint b = 0; b < strip.bands; b++)
        vectors[w * strip.bands + b] = spectrum[b] * factor;
}

// 5.3.2, "Calculo de la distancia acumulada": that vector's angles to the rest of its window.
kernel void accumulate_distance(Strip strip, global const float *cube, global const int *windows,
                                uint place, global const float *vectors, global float *sums) {
    size_t w = get_global_id(0);
    if (w >= strip.end - strip.begin || windows[w * PLACES + place] == NO_PIXEL)
        return;
    float sum = 0;
    for (uint other = 0; other < PLACES; other++) {
        if (other == place || windows[w * PLACES + other] == NO_PIXEL)
            continue;
        global const float *spectrum = cube + (size_t)windows[w * PLACES + other] * strip.bands;
        sum += angle_between(vectors + w * strip.bands, 1, spectrum,
                             unit_factor(spectrum, strip.bands), strip.bands);
    }
    sums[w * PLACES + place] = sum;
}

// 5.3.3, "Obtencion de distancias maximas". A tie goes to the first place.
kernel void find_maximum(Strip strip, global const int *windows, global const float *sums,
                         global int *winners) {
    size_t w = get_global_id(0);
    if (w >= strip.end - strip.begin)
        return;
    int winner = NO_PIXEL, present = 0;
    float best = -1;
    for (size_t i = w * PLACES; i < (w + 1) * PLACES; i++) {
        if (windows[i] == NO_PIXEL)
            continue;
        present++;
        if (sums[i] > best) {
            best = sums[i];
            winner = windows[i];
        }
    }
    winners[w] = present >= 2 ? winner : NO_PIXEL;
}
