#include "run.h"

#include <string.h>

const Step *ladder_next(const Ladder *ladder, const Step *step) {
    if (!step)
        return ladder->main_line ? ladder->main_line : ladder->advanced;
    if (step[1].name)
        return step + 1;
    for (const Step *advanced = ladder->advanced; advanced && advanced->name; advanced++)
        if (advanced == step)
            return NULL;
    return ladder->advanced;
}

const Step *ladder_find(const Ladder *ladder, const char *name) {
    FOR_EACH_STEP(step, ladder)
        if (strcmp(step->name, name) == 0)
            return step;
    return NULL;
}

bool device_has_wide_vectors(const Device *device) {
    cl_uint floats;
    CHECK(clGetDeviceInfo(device->id, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, sizeof floats, &floats,
                          NULL));
    return floats >= 16;
}

const Step *ladder_fast(const Ladder *ladder, const Device *device) {
    const Step *fast = NULL;
    FOR_EACH_STEP(step, ladder)
        if (step->fast_on & (device->is_cpu ? ON_CPU : ON_GPU) &&
            (step->fast_with ? step->fast_with->is_in(device) : !fast))
            fast = step;
    return fast;
}

void run_charge(Run *run, Phase phase, double ms) {
    if (phase == COMPUTE && run->lap > 0)
        run->laps[run->lap - 1] += ms;
    else if (phase != IDLE && run->lap <= 1)
        run->ms[phase] += ms;
}

void run_phase(Run *run, Phase phase) {
    if (run->device)
        CHECK(clFinish(run->device->queue));
    double now = now_ms();
    run_charge(run, run->phase, run->since > 0 ? now - run->since : 0);
    run->phase = phase;
    run->since = now;
}

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

bool run_again(Run *run) {
    run_phase(run, COMPUTE);
    profile_paused = run->lap < run->repeat;
    if (run->lap <= run->repeat) {
        run->laps[run->lap++] = 0;
        return true;
    }
    size_t count = MAX(run->repeat, 1);
    double *laps = run->laps + (run->repeat > 0); // without the warm-up
    qsort(laps, count, sizeof *laps, ascending);
    run->ms[COMPUTE] += (laps[(count - 1) / 2] + laps[count / 2]) / 2;
    run->lap = 0;
    run->phase = IDLE;
    return false;
}
