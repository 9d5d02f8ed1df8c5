// The launches of `local` and `slices`: how a pass is laid out in stages and work-groups.
// The numbers here are those that did best on an H100.
#include "lines.h"
#include "passes.h"

enum { MAX_RADIX = 20, MAX_STAGES = 4 }; // as in butterfly.h and dft_8_local.cl

// The macros of dft_8_local.cl and dft_9_slices.cl.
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
// columns would waste memory's 32-byte pieces. Returns false if the pass is too long.
static bool lay_out(const Device *device, Pass pass, bool sliced, Layout *layout) {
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

// A whole transform of 512 x 512 points takes an H100 11 microseconds, which leaves no time to lay
// its passes out at each launch. So the job keeps them from the rehearsal.
struct LaidOut {
    cl_uint points, length, stride; // of the axis
    Pass pass;                      // as the kernel takes it
    cl_kernel kernel;
    size_t groups, group;
};

static LaidOut build_pass(Job *job, Axis axis, Pass pass, Layout l) {
    Program *program = program_build(
        job->run,
        "-DRADIX1=%u -DRADIX2=%u -DRADIX3=%u -DRADIX4=%u -DITEMS=%zu -DPOINTS=%zu -DPITCH=%zu "
        "-DLINES=%zu -DPAIRS=%zu -DCELL=%s -DROWS_IN=%d -DROWS_OUT=%d -DLAST=%d",
        l.radices[0], l.radices[1], l.radices[2], l.radices[3], l.items, l.points, l.pitch, l.lines,
        l.pairs, l.cell_bytes == 4 ? "float" : "float2", pass.span == 1, pass.stride == 1,
        is_last(pass));
    pass.lines >>= l.pairs, pass.span >>= l.pairs, pass.stride >>= l.pairs;
    return (LaidOut){axis.points,
                     axis.length,
                     axis.stride,
                     pass,
                     program_kernel(program, "pass"),
                     divide_up(pass.lines, l.lines),
                     l.lines * l.items};
}

// The fewest passes that all fit the device. Returns how many.
static size_t fewest_passes(const Job *job, Axis axis, Pass *passes, Layout *layouts) {
    for (size_t count = 1; count < MAX_FACTORS; count++) {
        bool fits = cut_axis(axis, count, passes);
        for (size_t i = 0; fits && i < count; i++)
            fits = lay_out(job->device, passes[i], job->plan->lines == SLICES, &layouts[i]);
        if (fits)
            return count;
    }
    refuse_axis(job->device);
}

// It starts again if a compiled kernel allows fewer work-items than the device.
static void lay_out_axis(Job *job, Axis axis) {
    size_t before = job->laid_out_count, count;
    job->laid_out =
        enlarge(job->laid_out, before * sizeof(LaidOut), (before + MAX_FACTORS) * sizeof(LaidOut));
    bool allowed;
    do {
        Pass passes[MAX_FACTORS];
        Layout layouts[MAX_FACTORS];
        count = fewest_passes(job, axis, passes, layouts);
        allowed = true;
        for (size_t i = 0; allowed && i < count; i++) {
            LaidOut *l = &job->laid_out[before + i];
            *l = build_pass(job, axis, passes[i], layouts[i]);
            allowed = device_allows(job->device, l->kernel, l->group);
        }
    } while (!allowed);
    job->laid_out_count += count;
}

static bool is_for(const LaidOut *l, Axis axis) {
    return l->points == axis.points && l->length == axis.length && l->stride == axis.stride;
}

void group_lines(Job *job, PingPong *data, Axis axis) {
    size_t i = 0;
    while (i < job->laid_out_count && !is_for(&job->laid_out[i], axis))
        i++;
    if (i == job->laid_out_count)
        lay_out_axis(job, axis);
    for (; i < job->laid_out_count && is_for(&job->laid_out[i], axis); i++) {
        const LaidOut *l = &job->laid_out[i];
        cl_float scale = is_last(l->pass) ? axis.scale : 1;
        cl_mem in = data->at, out = ping_pong(data, is_last(l->pass));
        launch(job, l->kernel, l->groups * l->group, 1, l->group,
               ARGS(ARG(in), ARG(out), ARG(l->pass.lines), ARG(l->pass.span), ARG(l->pass.stride),
                    ARG(axis.sign), ARG(scale)));
    }
}
