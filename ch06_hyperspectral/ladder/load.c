// It goes chunk by chunk, so that each is prepared while it is in the cache, and on a GPU is
// uploaded while the next one is read.
#include "load.h"

#include "ring.h"

#include <math.h>
#include <string.h>

static float largest_magnitude(const float *values, size_t count) {
    float lanes[8] = {0}, largest = 0;
    for (size_t i = 0; i < count; i += 8)
        for (size_t lane = 0; lane < 8; lane++)
            lanes[lane] = MAX(fabsf(values[i + lane]), lanes[lane]); // a NaN is passed over
    for (size_t lane = 0; lane < 8; lane++)
        largest = MAX(lanes[lane], largest);
    return largest;
}

// A quotient is correctly rounded, so parallel spectra become the same floats, and tie exactly.
static float divide_by_largest(float *spectrum, size_t bands) {
    float largest = largest_magnitude(spectrum, bands);
    for (size_t b = 0; b < bands; b += 8)
        for (size_t lane = 0; lane < 8; lane++)
            spectrum[b + lane] /= largest;
    return largest;
}

// Returns the largest magnitude, where the scale matters, and else 0.
static float prepare(const Load *load, float *values, size_t at, size_t pixels, int exponent) {
    uint8_t *valid = load->piece->valid + at;
    size_t bands = load->cube->bands, pitch = load->piece->strip.bands;
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        float *spectrum = values + pixel * pitch;
        memset(spectrum + bands, 0, (pitch - bands) * sizeof *spectrum);
        valid[pixel] = !isnan(*spectrum);
        float scale = load->by_angle && valid[pixel] ? divide_by_largest(spectrum, pitch) : 0;
        if (load->scales)
            load->scales[at + pixel] = scale;
    }
    double factor = ldexp(1, exponent);
    for (size_t i = 0; exponent != 0 && i < pixels * pitch; i++)
        values[i] = (float)(values[i] * factor);
    return load->by_angle ? 0 : largest_magnitude(values, pixels * pitch);
}

static void read_chunk(const Load *load, size_t at, size_t pixels, float *values) {
    const Cube *cube = load->cube;
    size_t pitch = load->piece->strip.bands;
    for (size_t end = at + pixels, count; at < end; at += count, values += count * pitch) {
        size_t line = at / load->length, within = at % load->length;
        count = MIN(load->length - within, end - at);
        cube->read(cube->source, load->corner + line * cube->samples + within, count, values,
                   pitch);
    }
}

static float load_scaled(const Load *load, int exponent) {
    const Piece *piece = load->piece;
    size_t all = strip_pixels(piece->strip), pitch = piece->strip.bands;
    float largest = 0;
    for (size_t at = 0; at < all; at += load->chunk) {
        size_t pixels = MIN(load->chunk, all - at);
        float *values = load->ring ? ring_slot(load->ring) : piece->values + at * pitch;
        run_phase(load->run, IDLE); // reading a file is none of the phases
        read_chunk(load, at, pixels, values);
        run_phase(load->run, UPLOAD);
        largest = fmaxf(prepare(load, values, at, pixels, exponent), largest);
        if (load->ring)
            ring_send(load->ring, at * pitch * sizeof *values, pixels * pitch * sizeof *values);
    }
    if (load->ring)
        CHECK(clFinish(load->ring->queue));
    return largest;
}

// Values near the ends of a float's range would overflow or vanish in the kernels' sums. If the
// largest turns out to be outside 2^-20 to 2^100, the strip is loaded again, times the power of two
// that brings it to 2^100. That is exact, and changes no winner.
int load_strip(const Load *load) {
    float largest = load_scaled(load, 0);
    if (largest == 0 || (ilogbf(largest) >= -20 && ilogbf(largest) <= 100))
        return 0;
    int exponent = 100 - ilogbf(largest);
    load_scaled(load, exponent);
    return exponent;
}
