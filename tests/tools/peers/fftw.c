// FFTW in single precision, with a measured plan and a thread for each core. It keeps what it has
// measured, so only a shape's first turn waits for the planning, which is never timed.
#include "peer.h"

#include <fftw3.h>
#include <string.h>
#include <unistd.h>

static void run(const Task *task, bool in_place) {
    int side = task->width / (int)sizeof(fftwf_complex), sides[] = {side, side, side};
    size_t bytes = (size_t)task->width * task->height;
    fftwf_complex *out = task->out, *in = in_place ? out : task->spare;
    fftwf_init_threads();
    fftwf_plan_with_nthreads((int)sysconf(_SC_NPROCESSORS_ONLN));
    fftwf_plan plan = fftwf_plan_dft(task->axes, sides, in, out, FFTW_FORWARD, FFTW_MEASURE);
    memset(out, 0xFF, bytes); // the planner wrote to both arrays
    memcpy(in, task->in, bytes);
    while (task->again()) {
        if (in_place) {
            task->pause(true);
            memcpy(in, task->in, bytes);
            task->pause(false);
        }
        fftwf_execute(plan);
    }
    fftwf_destroy_plan(plan);
}

static void out_of_place(const Task *task) {
    run(task, false);
}

static void in_place(const Task *task) {
    run(task, true);
}

const Peer peers[] = {
    {"FFTW", "fft", 2e-6, out_of_place}, {"FFTW, in place", "fft", 2e-6, in_place}, {0}};
