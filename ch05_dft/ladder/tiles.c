// The launches of `vectors` and its successors: how many lines a work-item takes into its tile.
#include "tiles.h"

#include "lines.h"
#include "roots.h"
#include "tables.h"

// A GPU's driver may need a few bytes of local memory for itself.
static size_t tile_room(const Device *device) {
    return device->max_local - (device->is_cpu ? 0 : POINT_BYTES);
}

// A few long lines would leave lanes and cores idle; cut in two passes, they are many short ones.
bool fits_tile(const Device *device, Pass pass) {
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

// The fewest passes that all fit the tile. Returns how many.
static size_t fewest_passes(const Device *device, Axis axis, Pass *passes) {
    for (size_t count = 1; count < MAX_FACTORS; count++) {
        bool fits = cut_axis(axis, count, passes);
        for (size_t i = 0; fits && i < count; i++)
            fits = fits_tile(device, passes[i]);
        if (fits)
            return count;
    }
    refuse_axis(device);
}

void vector_lines(Job *job, PingPong *data, Axis axis) {
    Pass passes[MAX_FACTORS];
    size_t count = fewest_passes(job->device, axis, passes);
    cl_kernel kernel = step_kernel(job, job->plan->up_to >= PREFETCH ? "prefetching_pass" : "pass");
    for (const Pass *pass = passes; pass < passes + count; pass++) {
        cl_uint length = pass->length, blocks = 16;
        while (blocks > 1 && !suits(job->device, *pass, blocks))
            blocks /= 2;
        cl_mem radices = radices_table(job, length), order = order_table(job, length);
        cl_mem roots = roots_table(job, length), in = data->at,
               out = ping_pong(data, is_last(*pass));
        cl_float scale = is_last(*pass) ? axis.scale : 1;
        Arg tile = {(size_t)blocks * length * POINT_BYTES, NULL}; // no value: local memory
        launch(job, kernel, divide_up(pass->lines, (size_t)blocks * LANES), 1, 1,
               ARGS(ARG(in), ARG(out), ARG(pass->lines), ARG(pass->span), ARG(pass->stride),
                    ARG(length), ARG(blocks), ARG(radices), ARG(roots), ARG(order), tile,
                    ARG(axis.sign), ARG(scale)));
    }
}

// A plane and the tile must fit in a core's cache together, and there must be planes for all cores.
bool vector_planes(Job *job, PingPong *data, const Shape *shape, Direction direction) {
    cl_uint width = shape_side(shape, 0), height = shape_side(shape, 1);
    size_t depth = shape_side(shape, 2), points = (size_t)width * height;
    cl_uint blocks = MIN(divide_up(width, LANES), 16);
    Arg tile = {(size_t)MAX(blocks * height, width) * POINT_BYTES, NULL};
    if (job->plan->lines != VECTORS || job->plan->up_to < PLANES || MIN(width, height) < LANES ||
        depth < 2 * job->device->units || !is_smooth(points, job->plan->largest_prime) ||
        points * sizeof(Complex) + tile.size > MIN(tile_room(job->device), 1 << 20))
        return false;
    cl_mem x[] = {radices_table(job, width), roots_table(job, width), order_table(job, width)};
    cl_mem y[] = {radices_table(job, height), roots_table(job, height), order_table(job, height)};
    cl_mem in = data->at, out = ping_pong(data, true);
    cl_float sign = (float)direction, scale = direction == INVERSE ? 1 / (float)points : 1;
    launch(job, step_kernel(job, "planes"), depth, 1, 1,
           ARGS(ARG(in), ARG(out), ARG(width), ARG(height), ARG(blocks), ARG(x[0]), ARG(x[1]),
                ARG(x[2]), ARG(y[0]), ARG(y[1]), ARG(y[2]), tile, ARG(sign), ARG(scale)));
    return true;
}

static bool takes_two_stages(cl_uint side) {
    return side >= 16 && 256 % side == 0;
}

bool split_volume(Job *job, PingPong *data, const Shape *shape, Direction direction) {
    cl_uint width = shape_side(shape, 0), height = shape_side(shape, 1);
    cl_uint depth = shape_side(shape, 2), run = 64;
    Arg plane = {sizeof(Complex) * width * height, NULL};
    Arg lines = {sizeof(Complex) * run * depth, NULL};
    if (job->plan->up_to < SPLIT || !takes_two_stages(width) || !takes_two_stages(height) ||
        !takes_two_stages(depth) || MAX(plane.size, lines.size) > tile_room(job->device))
        return false;
    Program *program = program_build(job->run, "-DWIDTH=%u -DHEIGHT=%u -DDEPTH=%u -DRUN=%u", width,
                                     height, depth, run);
    cl_mem roots[] = {roots_table(job, width), roots_table(job, height), roots_table(job, depth)};
    cl_mem in = data->at, out = ping_pong(data, true);
    cl_float sign = (float)direction;
    cl_float scale = direction == INVERSE ? 1 / (float)shape_points(shape) : 1;
    launch(job, program_kernel(program, "split_planes"), depth, 1, 1,
           ARGS(ARG(in), ARG(out), ARG(roots[0]), ARG(roots[1]), plane, ARG(sign)));
    launch(job, program_kernel(program, "split_depth"), width * height / run, 1, 1,
           ARGS(ARG(out), ARG(out), ARG(roots[2]), lines, ARG(sign), ARG(scale)));
    return true;
}
