// A whole transform by one of the later steps: its buffers, its axes in turn, and a filter's gains.
#include "hosts.h"
#include "lines.h"
#include "real.h"
#include "roots.h"
#include "tables.h"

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
    if (split_volume(job, data, shape, direction))
        return;
    const Plan *plan = job->plan;
    cl_uint points = shape_points(shape), stride = 1;
    size_t done = vector_planes(job, data, shape, direction) ? 2 : 0;
    for (size_t i = 0; i < shape->rank; stride *= shape_side(shape, i++)) {
        cl_uint length = shape_side(shape, i);
        if (length == 1 || i < done)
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
        gains[i] = gains_table(job, filter, sides[i]);
    }
    cl_mem in = data->at, out = ping_pong(data, true);
    launch_items(job, shared_kernel(job, "gain"), points, 1,
                 ARGS(ARG(in), ARG(out), ARG(points), ARG(sides[0]), ARG(sides[1]), ARG(gains[0]),
                      ARG(gains[1]), ARG(gains[2]), ARG(high)));
}

typedef struct {
    const Shape *shape;
    Direction direction;
    const Filter *filter; // or NULL
    bool packed;          // the input is real, with two values in each point
} Work;

// Returns where the data ends.
static PingPong launch_all(Job *job, PingPong data, Work work) {
    Shape points = work.packed ? packed_shape(work.shape) : *work.shape;
    transform_axes(job, &data, &points, work.direction);
    if (work.filter) {
        if (work.packed)
            apply_packed_gains(job, &data, work.shape, *work.filter);
        else
            apply_gains(job, &data, work.shape, *work.filter);
        transform_axes(job, &data, &points, INVERSE);
    } else if (work.packed) {
        unpack_bins(job, &data, work.shape);
    }
    return data;
}

// On a CPU, the input and the buffer of the last move are the host's own arrays (zero-copy).
static void do_work(Run *run, Work work, const Complex *in, Complex *out) {
    Job job = job_start(run);
    size_t points = shape_points(work.shape) / (work.packed ? 2 : 1);
    size_t out_points = work.filter ? points : shape_points(work.shape);
    bool zero_copy = job.device->shares_memory;
    PingPong start = {input_buffer(&job, points, zero_copy ? in : NULL)};

    job.rehearsing = true;
    PingPong end = launch_all(&job, start, work);
    job.rehearsing = false;
    for (size_t i = 0; i < MIN(end.moves, 2); i++) {
        bool is_result = i != end.moves % 2;
        start.buffers[i] =
            new_buffer(&job, is_result ? out_points : points, is_result && zero_copy ? out : NULL);
    }
    for (size_t i = 0; i < MIN(job.padded_moves, 2); i++)
        job.padded[i] = new_buffer(&job, job.padded_points, NULL);

    run_phase(run, UPLOAD);
    if (!zero_copy)
        upload(&job, start.at, points, in);
    while (run_again(run))
        for (int call = 0; call < MAX(run->queued, 1); call++)
            end = launch_all(&job, start, work);
    run_phase(run, DOWNLOAD);
    download(&job, end.at, out_points, out);

    job_finish(&job);
    release(start.at);
    release(start.buffers[0]);
    release(start.buffers[1]);
}

void dft_by_plan(Run *run, const Shape *shape, Direction direction, const Filter *filter,
                 const Complex *in, Complex *out) {
    do_work(run, (Work){shape, direction, filter}, in, out);
}

void dft_packed(Run *run, const Shape *shape, const Filter *filter, const Complex *in,
                Complex *out) {
    do_work(run, (Work){shape, FORWARD, filter, true}, in, out);
}
