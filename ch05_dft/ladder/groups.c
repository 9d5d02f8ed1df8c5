// The launches of `local` and `slices`: a kernel for each pass of an axis.
#include "layout.h"
#include "lines.h"

// A whole transform of 512 x 512 points takes an H100 11 microseconds, which leaves no time to lay
// its passes out at each launch. So the job keeps them from the rehearsal.
struct LaidOut {
    cl_uint points, length, stride; // of the axis
    Pass pass;                      // as the kernel takes it
    cl_kernel kernel;
    size_t groups, group;
};

static LaidOut build_pass(Job *job, Axis axis, Pass pass, Layout l) {
    Program *program = build_layout(job, pass, &l, false);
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
