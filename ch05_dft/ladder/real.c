#include "real.h"

#include "tables.h"

Shape packed_shape(const Shape *shape) {
    Shape packed = *shape;
    packed.sides[packed.rank - 1] /= 2;
    return packed;
}

static const cl_uint share = 4096; // the points of a row for one work-item of `real`

// Only the kernels of `real` take that number, as their last argument.
static Arg share_of(const Job *job) {
    return job->plan->lines == VECTORS ? ARG(share) : (Arg){0};
}

static void launch_rows(Job *job, const char *name, const Shape *shape, const Arg *args) {
    size_t width = shape_side(shape, 0), rows = shape_points(shape) / width;
    if (job->plan->lines == VECTORS)
        launch(job, step_kernel(job, name), divide_up(width / 2, share), rows, 1, args);
    else
        launch_items(job, step_kernel(job, name), (width / 4 + 1) * rows, 1, args);
}

void unpack_bins(Job *job, PingPong *data, const Shape *shape) {
    cl_uint width = shape_side(shape, 0), height = shape_side(shape, 1);
    cl_uint depth = shape_side(shape, 2);
    cl_mem in = data->at, out = ping_pong(data, false);
    launch_rows(job, "unpack", shape,
                ARGS(ARG(in), ARG(out), ARG(width), ARG(height), ARG(depth), share_of(job)));
}

void apply_packed_gains(Job *job, PingPong *data, const Shape *shape, Filter filter) {
    cl_uint width = shape_side(shape, 0), height = shape_side(shape, 1);
    cl_uint depth = shape_side(shape, 2), high = filter.high;
    cl_mem gains[] = {gains_table(job, filter, width), gains_table(job, filter, height),
                      gains_table(job, filter, depth)};
    cl_mem in = data->at, out = ping_pong(data, true);
    launch_rows(job, "packed_gain", shape,
                ARGS(ARG(in), ARG(out), ARG(width), ARG(height), ARG(depth), ARG(gains[0]),
                     ARG(gains[1]), ARG(gains[2]), ARG(high), share_of(job)));
}
