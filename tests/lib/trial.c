#include "trial.h"

#include "attempt.h"
#include "guard.h"
#include "launch.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TURN_MS = 200, USUAL_LOCAL = 48 << 10 }; // a GPU seldom has more bytes of local memory

bool for_checker(void) {
    return test_state;
}

static bool suits(const Trial *trial, const Step *step) {
    return !trial->suits || trial->suits(step, trial->context);
}

static _Noreturn void save_and_exit(const Trial *trial, const Step *step) {
    for (int i = 0; i < 2; i++) {
        char *out = format_text("%s-%s", test_state->stem, i ? "found" : "expected");
        char *command =
            trial->save((Names){test_state->stem, out, i ? step : NULL}, trial->context);
        outputs_commit();
        snprintf(test_state->commands[i], sizeof test_state->commands[i], "%s --variant %s",
                 command, i ? step->name : "reference");
        free(command);
        free(out);
    }
    _exit(0);
}

const Step *checked_step(const Ladder *ladder) {
    const Step *step = ladder_find(ladder, test_state->step);
    return step && step->file && strcmp(step->file, test_state->solution) == 0 ? step : NULL;
}

// The step that the student's kernel stands in for, if this is a case to run it on.
static const Step *next_case(const Trial *trial, const char *name) {
    const Step *step = checked_step(trial->ladder);
    if (!step || !(is_modelled() || suits(trial, step)))
        return NULL;
    test_state->groups = step->groups;
    const char *fault = test_state->group[0] ? group_fault(step, test_state->group) : NULL;
    if (fault)
        fail("GROUP=%zux%zu: %s", test_state->group[0], test_state->group[1], fault);
    bool poses_too_small =
        device->max_group < MIN(test_state->group[0] * test_state->group[1], test_state->max_group);
    if (poses_too_small || !case_is_due(trial->size))
        return NULL;
    if (*test_state->stem)
        save_and_exit(trial, step);
    trial->attempt(new_run(NULL), trial->context);
    case_start(name, trial->size);
    return step;
}

static bool attempt_kernel(const Trial *trial, Run *run) {
    run->kernel_path = test_state->kernel;
    memcpy(run->group, test_state->group, sizeof run->group);
    attempt_start();
    return attempt_finish(trial->attempt(run, trial->context));
}

// A CPU has far more local memory than a GPU. A kernel that took much of it must also do with less.
static void try_kernel(const Trial *trial, const char *name) {
    const Step *step = next_case(trial, name);
    if (!step)
        return;
    guard_buffers = !is_simulated(); // Oclgrind knows a buffer's ends itself
    most_local = 0;
    if (attempt_kernel(trial, new_run(step)) && most_local > USUAL_LOCAL &&
        device->max_local > USUAL_LOCAL && !test_state->group[0]) {
        size_t max_local = device->max_local;
        device->max_local = USUAL_LOCAL;
        char *posed = format_text("%s, with the %d KiB of local memory that a GPU has", name,
                                  USUAL_LOCAL >> 10);
        case_start(posed, trial->size);
        attempt_kernel(trial, new_run(step));
        free(posed);
        device->max_local = max_local;
    }
    guard_buffers = false;
}

static Run *timed_run(const Step *step, double once_ms) {
    Run *run = new_run(step);
    run->repeat = (int)MIN(TURN_MS / once_ms, 11);
    return run;
}

// The solution has had the first turn and passed, so if it fails later, the input has changed.
static bool attempt_solution(const Trial *trial, Run *run, bool is_first) {
    attempt_start();
    alarm(0);
    bool right = trial->attempt(run, trial->context);
    if (!right && is_first)
        fail("the solution %s is wrong on %s", run->step->file, test_state->running.name);
    if (!right)
        report_fault(WROTE_INPUT,
                     "that is the solution's result after your kernel has changed the input");
    return attempt_finish(right);
}

// A first, checked run of each shows how many repeats fit in a turn. Each then has two turns, and
// its better median counts.
static void time_kernel(const Trial *trial, const char *name) {
    const Step *step = test_state->smallest.verdict == PASSED ? next_case(trial, name) : NULL;
    if (!step)
        return;
    double *best[2] = {&test_state->times.solution, &test_state->times.own};
    for (int turn = 0; turn < 6; turn++) {
        bool is_own = turn % 2;
        if (test_state->only_timed && !is_own)
            continue;
        Run *run = turn < 2 ? new_run(step) : timed_run(step, *best[is_own]);
        poison_buffers = turn < 2;
        if (!(is_own ? attempt_kernel(trial, run) : attempt_solution(trial, run, turn == 0)))
            break;
        *best[is_own] = turn < 2 ? run->ms[COMPUTE] : MIN(*best[is_own], run->ms[COMPUTE]);
    }
    poison_buffers = true;
    snprintf(test_state->times.name, sizeof test_state->times.name, "%s", name);
}

void try_steps(Trial trial, const char *name, ...) {
    char text[256];
    FORMAT(text, name);
    if (for_checker()) {
        if (!test_state->only_timed)
            try_kernel(&trial, text);
        return;
    }
    trial.attempt(new_run(NULL), trial.context);
    FOR_EACH_STEP(step, trial.ladder)
        if (suits(&trial, step))
            check(trial.attempt(new_run(step), trial.context), "step %s: %s", step->name, text);
}

void time_steps(Trial trial, const char *name, ...) {
    char text[256];
    FORMAT(text, name);
    if (for_checker())
        time_kernel(&trial, text);
}
