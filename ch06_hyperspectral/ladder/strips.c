#include "strips.h"

size_t strip_bytes(const Device *device) {
    return MIN((size_t)512 << 20, device ? device->max_buffer : SIZE_MAX);
}

// A compute unit of NVIDIA's has 128 lanes, and one of an integrated GPU may have 8. This takes
// either about a tenth of a second. A CPU has no watchdog, but should show some progress.
uint64_t launch_products(const Device *device) {
    return (uint64_t)device->units << (device->is_cpu ? 36 : device->is_nvidia ? 33 : 29);
}

// All of a strip's buffers together should take at most 1.5 times the cube's size as floats, though
// 64 MiB are always allowed. A strip has whole lines if those of two windows fit: with fewer, most
// of the work would be done twice.
Strips strips_of(const Device *device, const Cube *cube, size_t window, size_t bands, Needs needs) {
    size_t widest = bands * sizeof(float);          // bytes for each pixel
    size_t all = widest + 2 * sizeof(uint32_t) + 1; // with the votes on both sides, and `valid`
    for (size_t i = 0; i < COUNT(needs.numbers); i++) {
        widest = MAX(widest, needs.numbers[i] * sizeof(float));
        all += needs.numbers[i] * sizeof(float);
    }
    uint64_t allowed = MAX((uint64_t)cube_pixels(cube) * cube->bands * 6, (uint64_t)64 << 20);
    size_t budget = MIN(allowed, device->memory / 2);
    size_t most = MIN(budget / all, device->max_buffer / widest); // pixels
    size_t usual = needs.many_passes ? most : MIN(strip_bytes(NULL) / all, most);
    if (needs.by_rows) // AMEE compares a pixel with the others of all its windows in one launch
        usual = MIN(usual, launch_products(device) / (2 * window * window * bands));

    size_t lines = window > 1 ? cube->lines : 1, samples = cube_pixels(cube) / lines;
    size_t least = MIN(2 * window, lines);
    size_t height = MIN(MAX(usual / samples, least), lines), width = samples;
    if (window == 1 || most / least < samples) {
        bool tall = needs.by_rows && usual >= 16 * window * window;
        height = MIN(tall ? 4 * window : window, lines);
        width = MIN(MAX(usual / height, window), samples);
    }
    device_require(device, height * width * widest);
    return (Strips){lines, samples, height, width, window / 2, needs.by_rows};
}

// Round the pixels that its windows are centred on, a strip has those that they reach: its halo.
bool cut_strip(Strips *strips, Strip *strip) {
    size_t lines = strips->lines, samples = strips->samples;
    strips->done += (strip->end - strip->begin) * strips->rows;
    progress(strips->done, lines * samples);
    if (strips->done == lines * samples) {
        strips->done = strips->rows = strips->y = 0;
        return false;
    }
    size_t reach = strips->reach, y = strips->y, x = strips->x;
    size_t top = y - MIN(y, reach), left = x - MIN(x, reach);
    strip->lines = MIN(strips->height, lines - top);
    strip->samples = MIN(strips->width, samples - left);
    size_t bottom = top + strip->lines - (top + strip->lines < lines ? reach : 0);
    size_t right = left + strip->samples - (left + strip->samples < samples ? reach : 0);
    bool is_tile = strip->samples < samples;
    size_t rows = is_tile && !strips->by_rows ? 1 : bottom - y;
    strip->begin = (y - top) * strip->samples + x - left;
    strip->end = strip->begin + (is_tile ? right - x : rows * samples);
    strip->origin = y * samples + x - strip->begin;
    strips->corner = top * samples + left;
    strips->length = is_tile ? strip->samples : strip->lines * samples;
    strips->rows = is_tile ? rows : 1;
    strips->x = right < samples ? right : 0;
    strips->y = right < samples ? y : y + rows;
    return true;
}
