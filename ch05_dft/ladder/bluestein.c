// The launches of Bluestein's method, which kernels/include/bluestein.h explains. Before
// `convolution`, or where a line is too long for its tile or its work-group, the lines go through
// in batches, so the padded buffers are small unless one line is large.
#include "chirps.h"
#include "layout.h"
#include "lines.h"
#include "tables.h"
#include "tiles.h"

// Takes the `count` lines from `first` on, from `in` to `out`.
static void convolve(Job *job, cl_mem in, cl_mem out, Axis axis, cl_uint first, cl_uint count) {
    cl_uint padded = padded_length(job, axis.length), across = axis.stride > 1 && count >= 32;
    cl_mem response = response_table(job, axis.length), chirp = chirp_table(job, axis.length);
    size_t width = across ? count : padded, height = across ? padded : count;
    Axis there = {count * padded, padded, across ? count : 1, FORWARD, 1};
    Axis back = {there.points, padded, there.stride, INVERSE, 1 / (float)padded};

    PingPong batch = {.buffers = {job->padded[0], job->padded[1]}};
    ping_pong(&batch, false);
    launch_items(job, shared_kernel(job, "chirp_in"), width, height,
                 ARGS(ARG(in), ARG(batch.at), ARG(count), ARG(padded), ARG(across), ARG(first),
                      ARG(axis.length), ARG(axis.stride), ARG(chirp), ARG(axis.sign)));
    transform_lines(job, &batch, there);
    launch_items(
        job, shared_kernel(job, "multiply"), width, height,
        ARGS(ARG(batch.at), ARG(batch.at), ARG(count), ARG(padded), ARG(across), ARG(response)));
    transform_lines(job, &batch, back);
    launch_items(job, shared_kernel(job, "chirp_out"), across ? count : axis.length,
                 across ? axis.length : count,
                 ARGS(ARG(batch.at), ARG(out), ARG(count), ARG(padded), ARG(across), ARG(first),
                      ARG(axis.length), ARG(axis.stride), ARG(chirp), ARG(axis.sign),
                      ARG(axis.scale)));

    job->padded_points = MAX(job->padded_points, there.points);
    job->padded_moves = MAX(job->padded_moves, batch.moves);
}

static void convolve_in_batches(Job *job, PingPong *data, Axis axis) {
    size_t room = job->device->is_cpu ? 1 << 19 : 1 << 22; // points that the cache can hold
    room = MIN(room, job->device->max_buffer / sizeof(Complex));
    cl_uint lines = axis.points / axis.length;
    cl_uint batch = MAX(room / padded_length(job, axis.length), 1);
    batch -= batch > 64 ? batch % 64 : 0; // whole blocks of columns, for every step
    cl_mem in = data->at, out = ping_pong(data, true);
    for (cl_uint first = 0; first < lines; first += batch)
        convolve(job, in, out, axis, first, MIN(batch, lines - first));
}

// The step `convolution` needs no batches, and no padded buffers. Returns false if a line is too
// long for the tile.
static bool convolve_in_tiles(Job *job, PingPong *data, Axis axis) {
    cl_uint lines = axis.points / axis.length, padded = padded_length(job, axis.length);
    if (!fits_tile(job->device, (Pass){lines, padded}))
        return false;
    cl_mem radices = radices_table(job, padded), roots = roots_table(job, padded);
    cl_mem chirp = chirp_table(job, axis.length);
    cl_mem response = scrambled_response_table(job, axis.length);
    cl_mem in = data->at, out = ping_pong(data, true);
    Arg tile = {(size_t)padded * POINT_BYTES, NULL};
    launch(job, step_kernel(job, "convolution"), divide_up(lines, LANES), 1, 1,
           ARGS(ARG(in), ARG(out), ARG(lines), ARG(axis.stride), ARG(axis.length), ARG(padded),
                ARG(radices), ARG(roots), ARG(chirp), ARG(response), tile, ARG(axis.sign),
                ARG(axis.scale)));
    return true;
}

// Nor does `bluestein`. Returns false if a line is too long for a work-group.
static bool convolve_in_groups(Job *job, PingPong *data, Axis axis) {
    Pass half = {axis.points / axis.length, padded_length(job, axis.length) / 2, axis.stride,
                 axis.stride};
    Layout layout;
    cl_kernel kernel;
    do {
        if (!lay_out_convolution(job->device, half, &layout))
            return false;
        kernel = program_kernel(build_layout(job, half, &layout, true), "convolution");
    } while (!device_allows(job->device, kernel, layout.lines * layout.items));
    cl_mem chirp = chirp_table(job, axis.length), response = response_table(job, axis.length);
    cl_mem in = data->at, out = ping_pong(data, true);
    size_t group = layout.lines * layout.items;
    launch(job, kernel, divide_up(half.lines, layout.lines) * group, 1, group,
           ARGS(ARG(in), ARG(out), ARG(half.lines), ARG(axis.stride), ARG(axis.length), ARG(chirp),
                ARG(response), ARG(axis.sign), ARG(axis.scale)));
    return true;
}

void bluestein_lines(Job *job, PingPong *data, Axis axis) {
    bool fused = job->plan->up_to >= CONVOLUTION &&
                 (job->plan->lines == VECTORS ? convolve_in_tiles(job, data, axis)
                                              : convolve_in_groups(job, data, axis));
    if (!fused)
        convolve_in_batches(job, data, axis);
}
