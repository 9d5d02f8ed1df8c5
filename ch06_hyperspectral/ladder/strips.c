#include "strips.h"

#include "device.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

size_t strip_bytes(const Device *device) {
    return MIN((size_t)512 << 20, device ? device->max_buffer : SIZE_MAX);
}

// All of a strip's buffers together should take at most 1.5 times the cube's size as floats, though
// 64 MiB are always allowed. A method with windows needs at least one window's lines.
static size_t strip_room(const Device *device, const Cube *cube, Needs needs) {
    size_t window = needs.window, line = window > 1 ? cube->samples : 1;
    size_t widest = needs.bands * sizeof(float);    // bytes for each pixel
    size_t all = widest + 2 * sizeof(uint32_t) + 1; // with the votes on both sides, and `valid`
    for (size_t i = 0; i < COUNT(needs.numbers); i++) {
        widest = MAX(widest, needs.numbers[i] * sizeof(float));
        all += needs.numbers[i] * sizeof(float);
    }
    size_t budget = MAX(cube_pixels(cube) * cube->bands * sizeof(float) / 2 * 3, (size_t)64 << 20);
    budget = MIN(budget, device->memory / 2);
    size_t lines = MAX(MIN(budget, strip_bytes(NULL)) / all / line, 2 * window);
    lines = MAX(MIN(lines, device->max_buffer / widest / line), window);
    size_t room = MIN(lines * line, cube_pixels(cube));
    device_require(device, room * widest);
    return room;
}

Strips strips_start(Run *run, const Cube *cube, Needs needs) {
    size_t room = strip_room(run->device, cube, needs);
    Piece piece = {
        {.bands = needs.bands}, allocate(room, needs.bands * sizeof(float)), allocate(room, 1)};
    return (Strips){run, cube, needs, room, piece, .votes = allocate(room, sizeof(uint32_t))};
}

void strips_finish(Strips *strips) {
    run_phase(strips->run, IDLE);
    free(strips->piece.values);
    free(strips->piece.valid);
    free(strips->votes);
}

// Values near the ends of a float's range would overflow or vanish in the kernels' sums. If the
// largest is outside 2^-20 to 2^limit, all are multiplied by the power of two that brings it to
// 2^limit. That is exact, and changes no winner. Returns the exponent.
static int bring_into_range(float *values, size_t count, int limit) {
    float lanes[8] = {0}, largest = 0;
    for (size_t i = 0; i < count; i += 8)
        for (size_t lane = 0; lane < 8; lane++)
            lanes[lane] = MAX(fabsf(values[i + lane]), lanes[lane]); // a NaN is passed over
    for (size_t lane = 0; lane < 8; lane++)
        largest = MAX(lanes[lane], largest);
    if (largest == 0 || (ilogbf(largest) >= -20 && ilogbf(largest) <= limit))
        return 0;
    int exponent = limit - ilogbf(largest);
    double factor = ldexp(1, exponent);
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(values[i] * factor);
    return exponent;
}

static void load(Strips *strips) {
    const Cube *cube = strips->cube;
    const Piece *piece = &strips->piece;
    size_t pixels = strip_pixels(piece->strip), pitch = piece->strip.bands;
    run_phase(strips->run, IDLE); // reading a file is none of the phases
    cube->read(cube->source, piece->strip.origin, pixels, piece->values, pitch);

    run_phase(strips->run, UPLOAD);
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        float *spectrum = piece->values + pixel * pitch;
        memset(spectrum + cube->bands, 0, (pitch - cube->bands) * sizeof *spectrum);
        piece->valid[pixel] = !isnan(*spectrum);
        if (strips->needs.by_angle) // its values will be squared
            bring_into_range(spectrum, pitch, 50);
    }
    if (!strips->needs.by_angle)
        strips->exponent = bring_into_range(piece->values, pixels * pitch, 100);
}

// Above and below the lines that its windows are centred on, a strip has those that they reach.
bool next_strip(Strips *strips) {
    Strip *strip = &strips->piece.strip;
    size_t total = cube_pixels(strips->cube), done = strip->origin + strip->end;
    progress(done, total);
    if (done == total)
        return false;
    size_t reach = (size_t)strips->needs.window / 2 * strips->cube->samples;
    strip->begin = MIN(done, reach);
    strip->origin = done - strip->begin;
    size_t pixels = MIN(strips->room, total - strip->origin);
    strip->end = pixels - (strip->origin + pixels < total ? reach : 0);
    strip->samples = reach ? strips->cube->samples : pixels;
    strip->lines = pixels / strip->samples;
    strips->batch = (Batch){0};
    load(strips);
    return true;
}

// Batches bound the time of a launch, which a desktop's driver limits, and the skewers' memory.
bool next_batch(Strips *strips, const Settings *settings, size_t at_most) {
    Strip strip = strips->piece.strip;
    size_t all = settings->iterations, first = strips->batch.first + strips->batch.count;
    strips->batch = (Batch){settings->seed, first, MIN(all - first, at_most)};
    progress((strip.origin + strip.begin) * all + strip_windows(strip) * first,
             cube_pixels(strips->cube) * all);
    return strips->batch.count > 0;
}

void add_votes(const Strips *strips, uint32_t *votes) {
    run_phase(strips->run, DOWNLOAD);
    for (size_t pixel = 0; pixel < strip_pixels(strips->piece.strip); pixel++)
        votes[strips->piece.strip.origin + pixel] += strips->votes[pixel];
}
