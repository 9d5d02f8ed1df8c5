// The hosts of `local`, `slices` and `bluestein`: how a pass is laid out in stages and work-groups,
// and a kernel built for that layout. The numbers here are those that did best on an H100.
#include "passes.h"

#include <stdio.h>

enum { MAX_RADIX = 20, MAX_STAGES = 4 }; // as in butterfly.h and stages.h

// The macros of dft_8_local.cl and dft_9_slices.cl. No `lines` means that the pass does not fit.
typedef struct {
    uint32_t radices[MAX_STAGES];
    size_t items, points, pitch, lines, pairs, cell_bytes;
} Layout;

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
    while (!factorize(length, count, MAX_RADIX, layout->radices))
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

// Gives a work-group so many lines, and returns whether it can hold them.
static bool holds(const Device *device, Layout *layout, size_t lines, bool sliced, size_t items) {
    size_t cells = lines * layout->pitch;
    layout->lines = lines;
    layout->cell_bytes = sliced && cells * 8 > device->max_local ? 4 : 8;
    return lines * layout->items <= MIN(device->max_group, items) &&
           cells * layout->cell_bytes <= device->max_local;
}

// Halves the lines until they fit. Long lines do best in smaller work-groups, but fewer than 4
// columns would waste memory's 32-byte pieces.
static Layout lay_out(const Device *device, Pass pass, bool sliced) {
    Layout layout = {.pairs = sliced && pass.length > 256 && pass.stride % 2 == 0};
    if (!choose_stages(pass.length, &layout))
        return (Layout){0};
    size_t least = pass.span > 1 && layout.items > 1 ? 4 : 1;
    for (size_t lines = wanted_lines(device, pass, layout.items); lines >= least; lines /= 2)
        if (holds(device, &layout, lines >> layout.pairs, sliced,
                  pass.length > 1024 && lines > least ? 256 : 512))
            return layout;
    return (Layout){0};
}

// A convolution holds each line as a pair of lines of pass.length points. So much arithmetic hides
// the waste of a lone column, and the registers allow few work-items.
static Layout lay_out_convolution(const Device *device, Pass pass) {
    Layout layout = {.pairs = 1};
    if (pass.length > LONGEST_PASS || !choose_stages(pass.length, &layout))
        return (Layout){0};
    for (size_t lines = wanted_lines(device, pass, layout.items); lines > 0; lines /= 2)
        if (holds(device, &layout, lines, true, lines > 1 ? 256 : 512))
            return layout;
    return (Layout){0};
}

static Program *build_layout(const Job *job, Pass pass, Layout l, bool sliced, const char *more) {
    char slices[64] = "";
    if (sliced)
        snprintf(slices, sizeof slices, " -DPAIRS=%zu -DCELL=%s", l.pairs,
                 l.cell_bytes == 4 ? "float" : "float2");
    return program_build(job->run,
                         "-DRADIX1=%u -DRADIX2=%u -DRADIX3=%u -DRADIX4=%u -DITEMS=%zu -DPOINTS=%zu "
                         "-DPITCH=%zu -DLINES=%zu%s -DROWS_IN=%d -DROWS_OUT=%d -DLAST=%d%s",
                         l.radices[0], l.radices[1], l.radices[2], l.radices[3], l.items, l.points,
                         l.pitch, l.lines, slices, pass.span == 1, pass.stride == 1, is_last(pass),
                         more);
}

static bool fits_whole(const Device *device, Pass pass) {
    return lay_out(device, pass, false).lines > 0;
}

static bool fits_sliced(const Device *device, Pass pass) {
    return lay_out(device, pass, true).lines > 0;
}

// A compiled kernel may allow fewer work-items than the device. device_allows() then lowers the
// device's limit, and the axis is laid out again.
static void add_passes(Job *job, Axis axis, bool sliced) {
    Pass passes[MAX_PASSES];
    Layout layouts[MAX_PASSES];
    cl_kernel kernels[MAX_PASSES];
    size_t count = cut_axis(job->device, axis, sliced ? fits_sliced : fits_whole, passes);
    for (size_t i = 0; i < count; i++) {
        Layout l = layouts[i] = lay_out(job->device, passes[i], sliced);
        kernels[i] = program_kernel(build_layout(job, passes[i], l, sliced, ""), "pass");
        if (!device_allows(job->device, kernels[i], l.lines * l.items)) {
            add_passes(job, axis, sliced);
            return;
        }
    }
    for (size_t i = 0; i < count; i++) {
        Pass pass = passes[i];
        size_t pairs = layouts[i].pairs, group = layouts[i].lines * layouts[i].items;
        cl_uint lines = pass.lines >> pairs, span = pass.span >> pairs;
        cl_uint stride = pass.stride >> pairs;
        cl_float scale = is_last(pass) ? axis.scale : 1;
        add_launch(job, kernels[i], ping_pong(axis.data, is_last(pass)), lines * layouts[i].items,
                   1, group, ARGS(ARG(lines), ARG(span), ARG(stride), ARG(axis.sign), ARG(scale)));
    }
}

void local_lines(Job *job, Axis axis) {
    add_passes(job, axis, false);
}

void slices_lines(Job *job, Axis axis) {
    add_passes(job, axis, true);
}

// A line that is too long for a work-group gets the separate launches of Bluestein's method.
void pruned_convolution_lines(Job *job, Axis axis) {
    if (is_smooth(axis.length, 13)) {
        slices_lines(job, axis);
        return;
    }
    cl_uint padded = padded_length(axis.length, axis.length <= LONGEST_PASS ? LARGEST_ODD : 5);
    Pass half = {axis.points / axis.length, padded / 2, axis.stride, axis.stride};
    for (Layout l; (l = lay_out_convolution(job->device, half)).lines > 0;) {
        Program *program = build_layout(job, half, l, true, " -DCONVOLVES=1");
        cl_kernel kernel = program_kernel(program, "convolution");
        if (!device_allows(job->device, kernel, l.lines * l.items))
            continue; // with the device's limit lowered
        cl_mem chirp = chirp_table(job, axis.length);
        cl_mem response = response_table(job, axis.length, padded);
        add_launch(job, kernel, ping_pong(axis.data, true), half.lines * l.items, 1,
                   l.lines * l.items,
                   ARGS(ARG(half.lines), ARG(axis.stride), ARG(axis.length), ARG(chirp),
                        ARG(response), ARG(axis.sign), ARG(axis.scale)));
        return;
    }
    bluestein_lines(job, axis, padded);
}
