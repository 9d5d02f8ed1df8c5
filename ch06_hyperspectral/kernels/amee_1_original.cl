// The document's design (section 5.3): four kernels, each with one work-item a window.
// The middle two run once for each place of the window, and every result has a cell of its own, so
// there are no atomics. spectra.h lists the arguments and macros.
//
//   cube     image_vector      windows  ventana_vector: each window's PLACES pixel indices
//   vectors  gen_vector        sums     ventana_res: each window's PLACES accumulated distances
#include "spectra.h"

// "Calculo de ventanas".
kernel void find_windows(uint lines, uint samples, uint bands, global const uchar *valid,
                         global int *windows) {
    size_t w = get_global_id(0);
    if (w >= lines * samples)
        return;
    for (int place = 0; place < PLACES; place++)
        windows[w * PLACES + place] = window_pixel(lines, samples, valid, w, place);
}

// 5.3.1, "Generacion de vectores": copies the spectrum at this iteration's place, at length 1.
kernel void generate_vectors(uint lines, uint samples, uint bands, global const float *cube,
                             global const int *windows, uint place, global float *vectors) {
    size_t w = get_global_id(0);
    if (w >= lines * samples || windows[w * PLACES + place] == NO_PIXEL)
        return;
    global const float *spectrum = cube + (size_t)windows[w * PLACES + place] * bands;
    float2 factors = unit_factors(spectrum, bands);
    for (uint b = 0; b < bands; b++)
        vectors[w * bands + b] = spectrum[b] * factors.x * factors.y;
}

float chord_square(global const float *unit, global const float *spectrum, float2 factors,
                   uint bands) {
    float square = 0;
    for (uint b = 0; b < bands; b++) {
        float difference = unit[b] - spectrum[b] * factors.x * factors.y;
        square += difference * difference;
    }
    return square;
}

// 5.3.2, "Calculo de la distancia acumulada": that vector's angles to the rest of its window.
kernel void accumulate_distance(uint lines, uint samples, uint bands, global const float *cube,
                                global const int *windows, uint place, global const float *vectors,
                                global float *sums) {
    size_t w = get_global_id(0);
    if (w >= lines * samples || windows[w * PLACES + place] == NO_PIXEL)
        return;
    global const float *unit = vectors + w * bands;
    float sum = 0;
    for (uint other = 0; other < PLACES; other++) {
        if (other == place || windows[w * PLACES + other] == NO_PIXEL)
            continue;
        global const float *spectrum = cube + (size_t)windows[w * PLACES + other] * bands;
        float2 factors = unit_factors(spectrum, bands);
        float square = chord_square(unit, spectrum, factors, bands);
        sum += square <= 2 ? angle_of_chord(square)
                           : M_PI_F - angle_of_chord(chord_square(
                                          unit, spectrum, factors * (float2)(1, -1), bands));
    }
    sums[w * PLACES + place] = sum;
}

// 5.3.3, "Obtencion de distancias maximas". A tie goes to the first place.
kernel void find_maximum(uint lines, uint samples, uint bands, global const int *windows,
                         global const float *sums, global int *winners) {
    size_t w = get_global_id(0);
    if (w >= lines * samples)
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
