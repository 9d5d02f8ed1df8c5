// The document's design (section 5.3): four kernels. Every result has a cell of its own, so there
// are no atomics, and the host counts the winners.
// Launch: one work-item for each of the `count` windows, of which number w lies round pixel w. The
// middle two kernels run once for each place of a window. The host defines WINDOW, its side.
//
//   cube     image_vector    each pixel's `bands` values, which are NaN if it takes no part
//   windows  ventana_vector  each window's PLACES pixel indices
//   vectors  gen_vector      each window's vector in this iteration
//   sums     ventana_res     each window's PLACES accumulated distances
#define PLACES (WINDOW * WINDOW)
#define NO_PIXEL (-1)

// Equal pixels must tie, so the compiler may not fuse a * b - c into one step, which rounds less.
#pragma OPENCL FP_CONTRACT OFF

// The factor that gives a spectrum the length 1.
float unit_factor(global const float *spectrum, uint bands) {
    float sum = 0;
    for (uint b = 0; b < bands; b++)
        sum = fma(spectrum[b], spectrum[b], sum);
    return 1 / sqrt(sum);
}

// The chord is the distance between two unit vectors, here u and v * factor.
float chord(global const float *u, global const float *v, float factor, uint bands) {
    float square = 0;
    for (uint b = 0; b < bands; b++)
        square = fma(u[b] - v[b] * factor, u[b] - v[b] * factor, square);
    return sqrt(square);
}

// A float's acos(u . v) cannot tell 3.5e-4 from 0, so the angle is taken from the chord. That has
// the same weakness near 180 degrees, so past 162 degrees the angle to -v is measured instead.
float angle(global const float *u, global const float *v, float factor, uint bands) {
    float apart = chord(u, v, factor, bands);
    return apart * apart > 3.9f ? M_PI_F - 2 * asin(chord(u, v, -factor, bands) / 2)
                                : 2 * asin(apart / 2);
}

// 5.3, "calculo de ventanas": lists the window's pixels, with NO_PIXEL where there is none.
kernel void find_windows(uint count, global int *windows, global const float *cube, uint bands,
                         uint samples) {
    size_t w = get_global_id(0);
    if (w >= count)
        return;
    for (int place = 0; place < PLACES; place++) {
        long x = (long)(w % samples) + place % WINDOW - WINDOW / 2;
        long y = (long)(w / samples) + place / WINDOW - WINDOW / 2, pixel = y * samples + x;
        bool inside = x >= 0 && x < samples && y >= 0 && pixel < count;
        windows[w * PLACES + place] = inside && !isnan(cube[pixel * bands]) ? pixel : NO_PIXEL;
    }
}

// 5.3.1, "Generacion de vectores": copies the spectrum at this iteration's place, at length 1.
kernel void generate_vectors(uint count, global const int *windows, global const float *cube,
                             uint bands, uint place, global float *vectors) {
    size_t w = get_global_id(0);
    if (w >= count || windows[w * PLACES + place] == NO_PIXEL)
        return;
    global const float *spectrum = cube + (size_t)windows[w * PLACES + place] * bands;
    float factor = unit_factor(spectrum, bands);
    for (uint b = 0; b < bands; b++)
        vectors[w * bands + b] = spectrum[b] * factor;
}

// 5.3.2, "Calculo de la distancia acumulada": that vector's angles to the rest of its window.
kernel void accumulate_distance(uint count, global const int *windows, global const float *cube,
                                uint bands, uint place, global const float *vectors,
                                global float *sums) {
    size_t w = get_global_id(0);
    if (w >= count || windows[w * PLACES + place] == NO_PIXEL)
        return;
    float sum = 0;
    for (uint other = 0; other < PLACES; other++) {
        if (other == place || windows[w * PLACES + other] == NO_PIXEL)
            continue;
        global const float *spectrum = cube + (size_t)windows[w * PLACES + other] * bands;
        sum += angle(vectors + w * bands, spectrum, unit_factor(spectrum, bands), bands);
    }
    sums[w * PLACES + place] = sum;
}

// 5.3.3, "Obtencion de distancias maximas". A tie goes to the first place.
kernel void find_maximum(uint count, global const int *windows, global const float *sums,
                         global int *winners) {
    size_t w = get_global_id(0);
    if (w >= count)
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
