// The hosts of the steps for a CPU, whose work-items each take lines into a tile in the cache.
#include "passes.h"

#include <stdlib.h>

enum { LANES = 8, POINT_BYTES = LANES * sizeof(Complex) }; // a tile's point has one of eight lines

// A GPU's driver may need a few bytes of local memory for itself.
static size_t tile_room(const Device *device) {
    return device->max_local - (device->is_cpu ? 0 : POINT_BYTES);
}

// A few long lines would leave lanes and cores idle; cut in two passes, they are many short ones.
static bool fits_tile(const Device *device, Pass pass) {
    return (size_t)pass.length * POINT_BYTES <= tile_room(device) &&
           (pass.length <= 1024 || pass.lines >= LANES * device->units);
}

// Columns want a wide tile, for long runs of memory, as far as a core's cache allows. Rows want
// only enough work to be worth a work-group.
static bool suits(const Device *device, Pass pass, size_t blocks) {
    size_t room = MIN(pass.span > 1 ? 512 << 10 : 16 << 10, tile_room(device));
    size_t lines = blocks * LANES, neighbours = pass.stride > 1 ? pass.stride : pass.span;
    bool often_straddles = neighbours > 1 && neighbours % lines && neighbours < 8 * lines;
    bool leaves_cores_idle = pass.lines / lines < 4 * device->units;
    return blocks * pass.length * POINT_BYTES <= room && !often_straddles && !leaves_cores_idle;
}

// If 16 divides the length, `prefetch` needs radix 4 in the last stage as well as in the first.
static Stages prefetch_stages(uint32_t length) {
    Stages stages = list_stages(length);
    if (length % 16 == 0) {
        stages.radices[1] = stages.radices[stages.count - 1];
        stages.radices[stages.count - 1] = 4;
    }
    return stages;
}

static void add_passes(Job *job, Axis axis, const char *name, Stages (*stages_of)(uint32_t)) {
    Pass passes[MAX_PASSES];
    size_t count = cut_axis(job->device, axis, fits_tile, passes);
    for (const Pass *pass = passes; pass < passes + count; pass++) {
        cl_uint length = pass->length, blocks = 16;
        while (blocks > 1 && !suits(job->device, *pass, blocks))
            blocks /= 2;
        Stages stages = stages_of(length);
        cl_mem radices = radices_table(job, &stages), order = order_table(job, &stages);
        cl_mem roots = roots_table(job, length);
        cl_float scale = is_last(*pass) ? axis.scale : 1;
        Arg tile = {(size_t)blocks * length * POINT_BYTES, NULL}; // no value: local memory
        add_launch(job, step_kernel(job, name), ping_pong(axis.data, is_last(*pass)),
                   divide_up(pass->lines, (size_t)blocks * LANES), 1, 1,
                   ARGS(ARG(pass->lines), ARG(pass->span), ARG(pass->stride), ARG(length),
                        ARG(blocks), ARG(radices), ARG(roots), ARG(order), tile, ARG(axis.sign),
                        ARG(scale)));
    }
}

void vectors_lines(Job *job, Axis axis) {
    add_passes(job, axis, "pass", list_stages);
}

void prefetch_lines(Job *job, Axis axis) {
    add_passes(job, axis, "prefetching_pass", prefetch_stages);
}

// The response of Bluestein's method, divided by its length and in the order that the stages leave.
static cl_mem scrambled_response(Job *job, uint32_t length, const Stages *stages) {
    cl_mem *table = table_place(job, "scrambled response", length);
    if (*table)
        return *table;
    cl_uint padded = stages->length;
    Complex *bins = allocate(padded, sizeof *bins), *cells = allocate(padded, sizeof *cells);
    download(job, &(Buffer){.memory = response_table(job, length, padded)}, padded, bins);
    for (cl_uint k = 0; k < padded; k++)
        cells[bin_place(stages, k)] =
            (Complex){bins[k].re / (float)padded, bins[k].im / (float)padded};
    free(bins);
    return *table = copy_table(job, cells, padded * sizeof *cells);
}

// A line that is too long for the tile gets the separate launches of Bluestein's method.
void convolution_lines(Job *job, Axis axis) {
    cl_uint lines = axis.points / axis.length, padded = padded_length(axis.length, LARGEST_ODD);
    if (is_smooth(axis.length, 13)) {
        prefetch_lines(job, axis);
    } else if (!fits_tile(job->device, (Pass){lines, padded})) {
        bluestein_lines(job, axis, padded);
    } else {
        Stages stages = prefetch_stages(padded);
        cl_mem radices = radices_table(job, &stages), roots = roots_table(job, padded);
        cl_mem chirp = chirp_table(job, axis.length);
        cl_mem response = scrambled_response(job, axis.length, &stages);
        Arg tile = {(size_t)padded * POINT_BYTES, NULL};
        add_launch(job, step_kernel(job, "convolution"), ping_pong(axis.data, true),
                   divide_up(lines, LANES), 1, 1,
                   ARGS(ARG(lines), ARG(axis.stride), ARG(axis.length), ARG(padded), ARG(radices),
                        ARG(roots), ARG(chirp), ARG(response), tile, ARG(axis.sign),
                        ARG(axis.scale)));
    }
}

// A plane and the tile must fit in a core's cache together, and there must be planes for all cores.
size_t planes_volume(Job *job, Direction direction) {
    cl_uint width = shape_side(&job->shape, 0), height = shape_side(&job->shape, 1);
    size_t depth = shape_side(&job->shape, 2), points = (size_t)width * height;
    cl_uint blocks = MIN(divide_up(width, LANES), 16);
    Arg tile = {(size_t)MAX(blocks * height, width) * POINT_BYTES, NULL};
    if (MIN(width, height) < LANES || depth < 2 * job->device->units || !is_smooth(points, 13) ||
        points * sizeof(Complex) + tile.size > MIN(tile_room(job->device), 1 << 20))
        return 0;
    Stages row = prefetch_stages(width), column = prefetch_stages(height);
    cl_mem x[] = {radices_table(job, &row), roots_table(job, width), order_table(job, &row)};
    cl_mem y[] = {radices_table(job, &column), roots_table(job, height), order_table(job, &column)};
    cl_float sign = (float)direction, scale = direction == INVERSE ? 1 / (float)points : 1;
    add_launch(job, step_kernel(job, "planes"), ping_pong(&job->data, true), depth, 1, 1,
               ARGS(ARG(width), ARG(height), ARG(blocks), ARG(x[0]), ARG(x[1]), ARG(x[2]),
                    ARG(y[0]), ARG(y[1]), ARG(y[2]), tile, ARG(sign), ARG(scale)));
    return 2;
}

static bool takes_two_stages(cl_uint side) {
    return side >= 16 && 256 % side == 0;
}

size_t split_volume(Job *job, Direction direction) {
    cl_uint width = shape_side(&job->shape, 0), height = shape_side(&job->shape, 1);
    cl_uint depth = shape_side(&job->shape, 2), run = 64;
    Arg plane = {sizeof(Complex) * width * height, NULL};
    Arg lines = {sizeof(Complex) * run * depth, NULL};
    if (!takes_two_stages(width) || !takes_two_stages(height) || !takes_two_stages(depth) ||
        MAX(plane.size, lines.size) > tile_room(job->device))
        return planes_volume(job, direction);
    Program *program = program_build(job->run, "-DWIDTH=%u -DHEIGHT=%u -DDEPTH=%u -DRUN=%u", width,
                                     height, depth, run);
    cl_mem roots[] = {roots_table(job, width), roots_table(job, height), roots_table(job, depth)};
    cl_float sign = (float)direction;
    cl_float scale = direction == INVERSE ? 1 / (float)shape_points(&job->shape) : 1;
    add_launch(job, program_kernel(program, "split_planes"), ping_pong(&job->data, true), depth, 1,
               1, ARGS(ARG(roots[0]), ARG(roots[1]), plane, ARG(sign)));
    add_launch(job, program_kernel(program, "split_depth"), ping_pong(&job->data, true),
               width * height / run, 1, 1, ARGS(ARG(roots[2]), lines, ARG(sign), ARG(scale)));
    return 3;
}
