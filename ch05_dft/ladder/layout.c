// The numbers here are those that did best on an H100.
#include "layout.h"

static size_t points_held(const Layout *layout, uint32_t length) {
    size_t most = 0;
    for (size_t i = 0; i < MAX_STAGES && layout->radices[i] != 1; i++) {
        uint32_t radix = layout->radices[i];
        most = MAX(most, divide_up(length / radix, layout->items) * radix);
    }
    return most;
}

// Takes the fewest stages, and a work-item for each butterfly of the first. A later stage may then
// need several rounds; if those would take too many registers, more work-items share them. A long
// line is allowed a few more registers, since it is shorter of work-items.
static bool choose_stages(uint32_t length, Layout *layout) {
    size_t count = 1;
    while (!split(length, count, MAX_RADIX, layout->radices))
        if (++count > MAX_STAGES)
            return false;
    while (count < MAX_STAGES)
        layout->radices[count++] = 1;
    layout->items = length / layout->radices[0];
    layout->pitch = (length + layout->items) | 1; // with slot()'s gaps; odd, to spread over banks
    while ((layout->points = points_held(layout, length)) > (length > 2048 ? 24 : MAX_RADIX))
        layout->items++;
    return true;
}

// Of columns a work-group wants 16, which fill a cache line of 128 bytes. In any case it wants 128
// work-items, but not at the price of idle compute units.
static size_t wanted_lines(const Device *device, Pass pass, size_t items) {
    size_t lines = pass.span > 1 ? 16 : 1;
    while (lines * items < 128)
        lines *= 2;
    while (lines > 4 && pass.lines / lines < device->units * 9 / 10)
        lines /= 2;
    return lines;
}

// Halves the lines until they fit. Long lines do best in smaller work-groups, but fewer than 4
// columns would waste memory's 32-byte pieces.
bool lay_out(const Device *device, Pass pass, bool sliced, Layout *layout) {
    if (!choose_stages(pass.length, layout))
        return false;
    layout->pairs = sliced && pass.length > 256 && pass.stride % 2 == 0;
    size_t least = pass.span > 1 && layout->items > 1 ? 4 : 1;
    for (size_t lines = wanted_lines(device, pass, layout->items); lines >= least; lines /= 2) {
        layout->lines = lines >> layout->pairs;
        size_t cells = layout->lines * layout->pitch;
        layout->cell_bytes = sliced && cells * 8 > device->max_local ? 4 : 8;
        size_t most_items = pass.length > 1024 && lines > least ? 256 : 512;
        if (layout->lines * layout->items <= MIN(device->max_group, most_items) &&
            cells * layout->cell_bytes <= device->max_local)
            return true;
    }
    return false;
}

// So much arithmetic hides the waste of a lone column, and the registers allow few work-items.
bool lay_out_convolution(const Device *device, Pass pass, Layout *layout) {
    if (pass.length > LONGEST_PASS || !choose_stages(pass.length, layout))
        return false;
    layout->pairs = 1;
    for (size_t lines = wanted_lines(device, pass, layout->items); lines > 0; lines /= 2) {
        size_t cells = lines * layout->pitch;
        layout->lines = lines;
        layout->cell_bytes = cells * 8 > device->max_local ? 4 : 8;
        if (lines * layout->items <= MIN(device->max_group, lines > 1 ? 256 : 512) &&
            cells * layout->cell_bytes <= device->max_local)
            return true;
    }
    return false;
}

Program *build_layout(Job *job, Pass pass, const Layout *l, bool convolves) {
    return program_build(
        job->run,
        "-DRADIX1=%u -DRADIX2=%u -DRADIX3=%u -DRADIX4=%u -DITEMS=%zu -DPOINTS=%zu -DPITCH=%zu "
        "-DLINES=%zu -DPAIRS=%zu -DCELL=%s -DROWS_IN=%d -DROWS_OUT=%d -DLAST=%d%s",
        l->radices[0], l->radices[1], l->radices[2], l->radices[3], l->items, l->points, l->pitch,
        l->lines, l->pairs, l->cell_bytes == 4 ? "float" : "float2", pass.span == 1,
        pass.stride == 1, is_last(pass), convolves ? " -DCONVOLVES=1" : "");
}
