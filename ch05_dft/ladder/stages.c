// The launches of the steps from `table` to `fused`.
#include "lines.h"
#include "tables.h"

#include <stdio.h>

void sum_lines(Job *job, PingPong *data, Axis axis) {
    cl_mem roots = roots_table(job, axis.length), in = data->at, out = ping_pong(data, false);
    launch_items(job, step_kernel(job, "sum"), axis.points, 1,
                 ARGS(ARG(in), ARG(out), ARG(axis.points), ARG(axis.length), ARG(roots),
                      ARG(axis.sign), ARG(axis.scale)));
}

// The idea of `tiled` is its transpose, so a student's file for it may leave out the stages.
static cl_kernel stage_kernel(Job *job, const char *name) {
    bool is_tiled = job->plan->lines == RADIX_2 && job->plan->transpose == TILED_TRANSPOSE;
    if (is_tiled && !program_has(step_program(job), name))
        return program_kernel(program_shared(job->run, job->run->step->file), name);
    return step_kernel(job, name);
}

// Each radix makes stages for as long as it divides what is left, with a kernel named after it.
void stage_lines(Job *job, PingPong *data, Axis axis) {
    static const cl_uint radices[] = {13, 11, 7, 5, 3, 16, 8, 4, 2};
    bool only_2 = job->plan->lines == RADIX_2, strided = job->plan->transpose == NO_TRANSPOSE;
    cl_mem roots = roots_table(job, axis.length);
    for (cl_uint i = only_2 ? COUNT(radices) - 1 : 0, done = 1; i < COUNT(radices); i++) {
        for (cl_uint radix = radices[i]; axis.length / done % radix == 0; done *= radix) {
            char name[32];
            snprintf(name, sizeof name, "%s%u",
                     only_2    ? "radix"
                     : strided ? "strided"
                               : "mixed",
                     radix);
            cl_float scale = done * radix == axis.length ? axis.scale : 1;
            cl_mem in = data->at, out = ping_pong(data, false);
            launch_items(job, stage_kernel(job, name), axis.points / radix, 1,
                         ARGS(ARG(in), ARG(out), ARG(axis.points), ARG(axis.length), ARG(done),
                              ARG(roots), ARG(axis.sign), ARG(scale),
                              strided ? ARG(axis.stride) : (Arg){0}));
        }
    }
}

// A work-group takes up to 16 columns, or enough rows to keep its items busy. A line that is too
// long for local memory gets the stages of `strided`.
void fused_lines(Job *job, PingPong *data, Axis axis) {
    size_t line_bytes = (axis.length | 1) * sizeof(Complex);
    size_t room = MIN(job->device->max_local - 64, 40 << 10); // a driver may need a few bytes
    if (line_bytes > room) {
        stage_lines(job, data, axis);
        return;
    }
    cl_uint lines = axis.points / axis.length, count = 1;
    while (2 * count * line_bytes <= room &&
           (count * axis.length < 1024 || (axis.stride > 1 && count < 16)))
        count *= 2;
    cl_mem radices = radices_table(job, axis.length), order = order_table(job, axis.length);
    cl_mem roots = roots_table(job, axis.length), in = data->at, out = ping_pong(data, true);
    Arg tile = {count * line_bytes, NULL}; // no value: local memory
    cl_kernel kernel = step_kernel(job, "fused");
    size_t group = group_for(job, kernel, 256);
    launch(job, kernel, divide_up(lines, count) * group, 1, group,
           ARGS(ARG(in), ARG(out), ARG(lines), ARG(axis.length), ARG(axis.stride), ARG(count),
                ARG(radices), ARG(roots), ARG(order), tile, ARG(axis.sign), ARG(axis.scale)));
}
