// A whole transform: its axes in turn, each with the launches that the step's plan names.
#include "hosts.h"

// A step with a transpose works as ../host.c does, so its lines are always rows. Any other takes
// the lines where they lie.
void add_axes(Job *job, size_t first, Direction direction) {
    const Plan *plan = job->run->step->plan;
    cl_uint points = shape_points(&job->shape), stride = 1;
    for (size_t i = 0; i < job->shape.rank; stride *= shape_side(&job->shape, i++)) {
        cl_uint length = shape_side(&job->shape, i);
        if (i < first || length == 1) // a line of one point is its own transform
            continue;
        cl_float sign = (float)direction, scale = direction == INVERSE ? 1 / (float)length : 1;
        Axis axis = {&job->data, points, length, plan->transpose ? 1 : stride, sign, scale};
        if (plan->largest_prime && !is_smooth(length, plan->largest_prime))
            bluestein_lines(job, axis, padded_length(length, MIN(plan->largest_prime, 5)));
        else
            plan->lines(job, axis);
        if (plan->transpose && length < points)
            plan->transpose(job, axis);
    }
}

void add_gains(Job *job, Filter filter) {
    cl_uint points = shape_points(&job->shape), high = filter.high;
    cl_uint width = shape_side(&job->shape, 0), height = shape_side(&job->shape, 1);
    cl_mem by_x = gains_table(job, filter, width), by_y = gains_table(job, filter, height);
    cl_mem by_z = gains_table(job, filter, shape_side(&job->shape, 2));
    add_items(
        job, file_kernel(job, "shared.cl", "gain"), ping_pong(&job->data, true), points, 1,
        ARGS(ARG(points), ARG(width), ARG(height), ARG(by_x), ARG(by_y), ARG(by_z), ARG(high)));
}

void whole_transform(Run *run, Task task) {
    Job *job = job_start(run, task.shape);
    add_axes(job, 0, task.direction);
    if (task.filter) {
        add_gains(job, *task.filter);
        add_axes(job, 0, INVERSE);
    }
    job_run(job, task.in, task.out, shape_points(&task.shape));
}

void run_task(Run *run, Task task) {
    if (run->step) {
        run->step->plan->host(run, task);
        return;
    }
    while (run_again(run)) {
        dft_reference(&task.shape, task.direction, task.in, task.out);
        if (task.filter) {
            gain_reference(&task.shape, *task.filter, task.out);
            dft_reference(&task.shape, INVERSE, task.out, task.out);
        }
    }
}
