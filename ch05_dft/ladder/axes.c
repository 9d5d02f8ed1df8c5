// A whole transform by one of the later steps: its buffers, its axes in turn, and a filter's gains.
#include "hosts.h"
#include "lines.h"
#include "roots.h"

static void transpose(Job *job, PingPong *data, cl_uint points, cl_uint length) {
    cl_mem in = data->at, out = ping_pong(data, false);
    const Arg *args = ARGS(ARG(in), ARG(out), ARG(points), ARG(length));
    if (job->plan->transpose == PLAIN_TRANSPOSE) {
        launch_items(job, step_kernel(job, "transpose"), points, 1, args);
        return;
    }
    cl_kernel kernel = step_kernel(job, "transpose_tiles");
    size_t tiles = divide_up(length, 32) * divide_up(points / length, 32);
    size_t group = group_for(job, kernel, 256);
    launch(job, kernel, tiles * group, 1, group, args);
}

// The early steps transpose as ../host.c does, so their lines are always rows. The later ones take
// the lines where they lie.
static void transform_axes(Job *job, PingPong *data, const Shape *shape, Direction direction) {
    const Plan *plan = job->plan;
    cl_uint points = shape_points(shape), stride = 1;
    for (size_t i = 0; i < shape->rank; stride *= shape_side(shape, i++)) {
        cl_uint length = shape_side(shape, i);
        if (length == 1)
            continue;
        Axis axis = {points, length, plan->transpose ? 1 : stride, (float)direction,
                     direction == INVERSE ? 1 / (float)length : 1};
        if (plan->largest_prime && !is_smooth(length, plan->largest_prime))
            bluestein_lines(job, data, axis);
        else
            transform_lines(job, data, axis);
        if (plan->transpose && length < points)
            transpose(job, data, points, length);
    }
}

static void apply_gains(Job *job, PingPong *data, const Shape *shape, Filter filter) {
    cl_uint points = shape_points(shape), high = filter.high, sides[3];
    cl_mem gains[3];
    for (size_t i = 0; i < 3; i++) {
        sides[i] = shape_side(shape, i);
        gains[i] = find_table(job, GAINS, sides[i]);
        if (!gains[i])
            gains[i] = copy_table(job, GAINS, sides[i], gaussians(filter, sides[i]),
                                  sides[i] * sizeof(float));
    }
    cl_mem in = data->at, out = ping_pong(data, true);
    launch_items(job, shared_kernel(job, "gain"), points, 1,
                 ARGS(ARG(in), ARG(out), ARG(points), ARG(sides[0]), ARG(sides[1]), ARG(gains[0]),
                      ARG(gains[1]), ARG(gains[2]), ARG(high)));
}

// Returns where the data ends.
static PingPong launch_all(Job *job, PingPong data, const Shape *shape, Direction direction,
                           const Filter *filter) {
    transform_axes(job, &data, shape, direction);
    if (filter) {
        apply_gains(job, &data, shape, *filter);
        transform_axes(job, &data, shape, INVERSE);
    }
    return data;
}

// On a CPU, the input and the buffer of the last move are the host's own arrays (zero-copy).
void dft_by_plan(Run *run, const Shape *shape, Direction direction, const Filter *filter,
                 const Complex *in, Complex *out) {
    Job job = job_start(run);
    size_t points = shape_points(shape);
    bool zero_copy = job.device->shares_memory;
    PingPong start = {input_buffer(&job, points, zero_copy ? in : NULL)};

    job.rehearsing = true;
    PingPong end = launch_all(&job, start, shape, direction, filter);
    job.rehearsing = false;
    for (size_t i = 0; i < MIN(end.moves, 2); i++)
        start.buffers[i] = new_buffer(&job, points, zero_copy && i != end.moves % 2 ? out : NULL);
    for (size_t i = 0; i < MIN(job.padded_moves, 2); i++)
        job.padded[i] = new_buffer(&job, job.padded_points, NULL);

    run_phase(run, UPLOAD);
    if (!zero_copy)
        upload(&job, start.at, points, in);
    while (run_again(run))
        for (int call = 0; call < MAX(run->queued, 1); call++)
            end = launch_all(&job, start, shape, direction, filter);
    run_phase(run, DOWNLOAD);
    download(&job, end.at, points, out);

    job_finish(&job);
    release(start.at);
    release(start.buffers[0]);
    release(start.buffers[1]);
}
