#include "strips.h"

#include "device.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

size_t strip_bytes(const Device *device) {
    return MIN((size_t)512 << 20, device ? device->max_buffer : SIZE_MAX);
}

// All of a strip's buffers together should take at most 1.5 times the cube's size as floats, though
// 64 MiB are always allowed. A strip has whole lines if those of two windows fit: with fewer, most
// of the work would be done twice. Otherwise it is a tile, whose `width` is less than the cube's.
static void size_strips(Strips *strips) {
    const Device *device = strips->run->device;
    const Cube *cube = strips->cube;
    Needs needs = strips->needs;
    size_t window = needs.window, line = window > 1 ? cube->samples : 1;
    size_t widest = needs.bands * sizeof(float);    // bytes for each pixel
    size_t all = widest + 2 * sizeof(uint32_t) + 1; // with the votes on both sides, and `valid`
    for (size_t i = 0; i < COUNT(needs.numbers); i++) {
        widest = MAX(widest, needs.numbers[i] * sizeof(float));
        all += needs.numbers[i] * sizeof(float);
    }
    uint64_t allowed = MAX((uint64_t)cube_pixels(cube) * cube->bands * 6, (uint64_t)64 << 20);
    size_t budget = MIN(allowed, device->memory / 2);
    size_t most = MIN(budget / all, device->max_buffer / widest); // pixels
    size_t usual = MIN(strip_bytes(NULL) / all, most);
    size_t height = MIN(2 * window, cube->lines);
    strips->width = cube->samples;
    strips->room = MIN(MAX(usual / line, window > 1 ? height : 1) * line, cube_pixels(cube));
    if (window > 1 && most / height < cube->samples) {
        bool tall = needs.by_rows && usual >= 16 * window * window;
        strips->height = MIN(tall ? 4 * window : window, cube->lines);
        strips->width = MIN(MAX(usual / strips->height, window), cube->samples);
        strips->room = strips->height * strips->width;
    }
    device_require(device, strips->room * widest);
}

Strips strips_start(Run *run, const Cube *cube, Needs needs) {
    Strips strips = {run, cube, needs, .rows = 1};
    size_strips(&strips);
    strips.piece = (Piece){{.bands = needs.bands},
                           allocate(strips.room, needs.bands * sizeof(float)),
                           allocate(strips.room, 1)};
    strips.votes = allocate(strips.room, sizeof *strips.votes);
    return strips;
}

void strips_finish(Strips *strips) {
    run_phase(strips->run, IDLE);
    free(strips->piece.values);
    free(strips->piece.valid);
    free(strips->votes);
}

static float largest_magnitude(const float *values, size_t count) {
    float lanes[8] = {0}, largest = 0;
    for (size_t i = 0; i < count; i += 8)
        for (size_t lane = 0; lane < 8; lane++)
            lanes[lane] = MAX(fabsf(values[i + lane]), lanes[lane]); // a NaN is passed over
    for (size_t lane = 0; lane < 8; lane++)
        largest = MAX(lanes[lane], largest);
    return largest;
}

// Values near the ends of a float's range would overflow or vanish in the kernels' sums. If the
// largest is outside 2^-20 to 2^100, all are multiplied by the power of two that brings it to
// 2^100. That is exact, and changes no winner. Returns the exponent.
static int bring_into_range(float *values, size_t count) {
    float largest = largest_magnitude(values, count);
    if (largest == 0 || (ilogbf(largest) >= -20 && ilogbf(largest) <= 100))
        return 0;
    int exponent = 100 - ilogbf(largest);
    double factor = ldexp(1, exponent);
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(values[i] * factor);
    return exponent;
}

// A quotient is correctly rounded, so parallel spectra become the same floats, and tie exactly.
static void divide_by_largest(float *spectrum, size_t bands) {
    float largest = largest_magnitude(spectrum, bands);
    for (size_t b = 0; b < bands; b += 8)
        for (size_t lane = 0; lane < 8; lane++)
            spectrum[b + lane] /= largest;
}

// A strip of whole lines is one run of the cube's pixels. A tile has a run for each line.
static size_t run_length(const Strips *strips) {
    Strip strip = strips->piece.strip;
    return strips->width < strips->cube->samples ? strip.samples : strip_pixels(strip);
}

static void load(Strips *strips) {
    const Cube *cube = strips->cube;
    const Piece *piece = &strips->piece;
    size_t pixels = strip_pixels(piece->strip), pitch = piece->strip.bands;
    size_t length = run_length(strips);
    run_phase(strips->run, IDLE); // reading a file is none of the phases
    for (size_t at = 0, from = strips->corner; at < pixels; at += length, from += cube->samples)
        cube->read(cube->source, from, length, piece->values + at * pitch, pitch);

    run_phase(strips->run, UPLOAD);
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        float *spectrum = piece->values + pixel * pitch;
        memset(spectrum + cube->bands, 0, (pitch - cube->bands) * sizeof *spectrum);
        piece->valid[pixel] = !isnan(*spectrum);
        if (strips->needs.by_angle && piece->valid[pixel])
            divide_by_largest(spectrum, pitch);
    }
    if (!strips->needs.by_angle)
        strips->exponent = bring_into_range(piece->values, pixels * pitch);
}

// Above and below the lines that its windows are centred on, a strip has those that they reach.
static void cut_lines(Strips *strips) {
    Strip *strip = &strips->piece.strip;
    size_t total = cube_pixels(strips->cube);
    size_t reach = (size_t)strips->needs.window / 2 * strips->cube->samples;
    strip->begin = MIN(strips->done, reach);
    strip->origin = strips->corner = strips->done - strip->begin;
    size_t pixels = MIN(strips->room, total - strips->corner);
    strip->end = pixels - (strips->corner + pixels < total ? reach : 0);
    strip->samples = reach ? strips->cube->samples : pixels;
    strip->lines = pixels / strip->samples;
}

// A tile's windows are centred on the same part of some rows, and reach out on all four sides.
static void cut_tile(Strips *strips) {
    Strip *strip = &strips->piece.strip;
    size_t lines = strips->cube->lines, samples = strips->cube->samples;
    size_t reach = strips->needs.window / 2, y = strips->y, x = strips->x;
    size_t top = y - MIN(y, reach), left = x - MIN(x, reach);
    strip->lines = MIN(strips->height, lines - top);
    strip->samples = MIN(strips->width, samples - left);
    size_t bottom = top + strip->lines - (top + strip->lines < lines ? reach : 0);
    size_t right = left + strip->samples - (left + strip->samples < samples ? reach : 0);
    strip->begin = (y - top) * strip->samples + x - left;
    strip->end = strip->begin + right - x;
    strip->origin = y * samples + x - strip->begin;
    strips->corner = top * samples + left;
    strips->rows = strips->needs.by_rows ? bottom - y : 1;
    strips->x = right < samples ? right : 0;
    strips->y = right < samples ? y : y + strips->rows;
}

bool next_strip(Strips *strips) {
    Strip *strip = &strips->piece.strip;
    strips->done += strip_windows(*strip) * strips->rows;
    progress(strips->done, cube_pixels(strips->cube));
    if (strips->done == cube_pixels(strips->cube))
        return false;
    if (strips->width < strips->cube->samples)
        cut_tile(strips);
    else
        cut_lines(strips);
    strips->batch = (Batch){0};
    load(strips);
    return true;
}

// Batches bound the time of a launch, which a desktop's driver limits, and the skewers' memory.
bool next_batch(Strips *strips, const Settings *settings, size_t at_most) {
    Strip strip = strips->piece.strip;
    size_t all = settings->iterations, first = strips->batch.first + strips->batch.count;
    strips->batch = (Batch){settings->seed, first, MIN(all - first, at_most)};
    progress((uint64_t)strips->done * all + (uint64_t)strip_windows(strip) * first,
             (uint64_t)cube_pixels(strips->cube) * all);
    return strips->batch.count > 0;
}

void add_votes(const Strips *strips, uint32_t *votes) {
    size_t pixels = strip_pixels(strips->piece.strip), length = run_length(strips);
    run_phase(strips->run, DOWNLOAD);
    for (size_t at = 0, to = strips->corner; at < pixels; at += length, to += strips->cube->samples)
        for (size_t i = 0; i < length; i++)
            votes[to + i] += strips->votes[at + i];
}
