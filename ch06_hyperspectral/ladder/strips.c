#include "strips.h"

#include "ring.h"

#include <stdlib.h>

enum { CHUNK_BYTES = 1 << 20, LEAST_CHUNKS = 16 };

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

// A step without a plan uploads the host's array by itself.
Strips strips_start(Run *run, const Cube *cube, Needs needs) {
    Strips strips = {run, cube, needs, .rows = 1};
    size_strips(&strips);
    size_t pixel_bytes = needs.bands * sizeof(float);
    strips.piece = (Piece){{.bands = needs.bands}, .valid = allocate(strips.room, 1)};
    strips.chunk = CHUNK_BYTES / pixel_bytes;
    if (strips.chunk > cube->samples) // in a BIL file, only whole lines lie in one piece
        strips.chunk -= strips.chunk % cube->samples;
    if (run->step->plan && !run->device->shares_memory) {
        run_phase(run, UPLOAD);
        strips.chunk = MIN(strips.chunk, divide_up(strips.room, LEAST_CHUNKS));
        strips.ring = ring_open(run->device, strips.room * pixel_bytes, strips.chunk * pixel_bytes);
    } else {
        strips.piece.values = allocate(strips.room, pixel_bytes);
    }
    strips.votes = allocate(strips.room, sizeof *strips.votes);
    strips.scales = needs.with_scales ? allocate(strips.room, sizeof *strips.scales) : NULL;
    return strips;
}

void strips_finish(Strips *strips) {
    run_phase(strips->run, IDLE);
    if (strips->ring)
        ring_close(strips->run->device, strips->ring);
    free(strips->piece.values);
    free(strips->piece.valid);
    free(strips->votes);
    free(strips->scales);
}

// A strip of whole lines is one run of the cube's pixels. A tile has a run for each line.
static size_t run_length(const Strips *strips) {
    Strip strip = strips->piece.strip;
    return strips->width < strips->cube->samples ? strip.samples : strip_pixels(strip);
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
    strips->exponent = load_strip(&(Load){strips->run, strips->cube, &strips->piece, strips->ring,
                                          strips->chunk, strips->corner, run_length(strips),
                                          strips->needs.by_angle, strips->scales});
    return true;
}

void strips_rewind(Strips *strips) {
    strips->done = strips->x = strips->y = 0;
    strips->piece.strip.end = strips->piece.strip.begin;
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
