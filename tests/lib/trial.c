#include "trial.h"

#include "guard.h"
#include "sheet.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { REFERENCE_SECONDS = 600, TURN_MS = 200 };

static Sheet *sheet;

bool for_checker(void) {
    const char *path = getenv("CHECKER_SHEET");
    if (path && !sheet) {
        int file = open(path, O_RDWR);
        sheet = mmap(NULL, sizeof *sheet, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        if (sheet == MAP_FAILED)
            fail("cannot map the checker's sheet %s", path);
        close(file);
        snprintf(sheet->device, sizeof sheet->device, "%s", device->name);
    }
    return sheet;
}

static bool suits(const Trial *trial, const Step *step) {
    return !trial->suits || trial->suits(step, trial->context);
}

static _Noreturn void save_and_exit(const Trial *trial, const Step *step) {
    for (int i = 0; i < 2; i++) {
        char *out = format_text("%s-%s", sheet->stem, i ? "found" : "expected");
        char *command = trial->save((Names){sheet->stem, out, i ? step : NULL}, trial->context);
        outputs_commit();
        snprintf(sheet->commands[i], sizeof sheet->commands[i], "%s --variant %s", command,
                 i ? step->name : "reference");
        free(command);
        free(out);
    }
    _exit(0);
}

// The step that the student's kernel stands in for, if this is a case to run it on. After a
// failure, only a smaller input can tell more.
static const Step *next_case(const Trial *trial, const char *name) {
    const Step *step = ladder_find(trial->ladder, sheet->step);
    if (!step || strcmp(step->file, sheet->solution) != 0 || !suits(trial, step))
        return NULL;
    int number = ++sheet->cases;
    if (number < sheet->first || number > sheet->last ||
        (sheet->smallest.verdict != PASSED && trial->size >= sheet->smallest.size))
        return NULL;
    if (*sheet->stem)
        save_and_exit(trial, step);
    alarm(REFERENCE_SECONDS);
    trial->attempt(new_run(NULL), trial->context);
    sheet->running = (Finding){PASSED, number, trial->size, check_poses()};
    snprintf(sheet->running.name, sizeof sheet->running.name, "%s", name);
    return step;
}

static bool has_raced(void) {
    struct stat log;
    return *sheet->race_log && stat(sheet->race_log, &log) == 0 && log.st_size > 0;
}

// The alarm ends this program if the kernel never does.
static bool attempt_kernel(const Trial *trial, Run *run) {
    Finding *finding = &sheet->running;
    mismatches = fmemopen(finding->detail, sizeof finding->detail - 1, "w");
    if (!mismatches)
        fail("out of memory");
    run->kernel_path = sheet->kernel;
    overruns = 0;
    alarm(sheet->seconds);
    bool right = trial->attempt(run, trial->context);
    alarm(REFERENCE_SECONDS);
    fclose(mismatches);
    mismatches = stdout;

    finding->verdict = has_raced() ? OCLGRIND : overruns ? OVERRUN : right ? PASSED : WRONG;
    if (finding->verdict != PASSED)
        sheet->smallest = *finding;
    if (finding->verdict == OCLGRIND) // its log must tell of this case alone
        _exit(0);
    return finding->verdict == PASSED;
}

static void try_kernel(const Trial *trial, const char *name) {
    const Step *step = next_case(trial, name);
    guard_buffers = !*sheet->race_log; // Oclgrind knows a buffer's ends itself
    if (step)
        attempt_kernel(trial, new_run(step));
    guard_buffers = false;
}

static Run *timed_run(const Step *step, double once_ms) {
    Run *run = new_run(step);
    run->repeat = (int)MIN(TURN_MS / once_ms, 11);
    return run;
}

// A first, checked run of each shows how many repeats fit in a turn. Each then has two turns, and
// its better median counts.
static void time_kernel(const Trial *trial, const char *name) {
    const Step *step = sheet->smallest.verdict == PASSED ? next_case(trial, name) : NULL;
    if (!step)
        return;
    double *best[2] = {&sheet->kernel_ms, &sheet->solution_ms};
    for (int turn = 0; turn < 6; turn++) {
        Run *run = turn < 2 ? new_run(step) : timed_run(step, *best[turn % 2]);
        poison_buffers = turn < 2;
        if (turn % 2 == 0 && !attempt_kernel(trial, run))
            break;
        if (turn % 2 == 1 && !trial->attempt(run, trial->context))
            fail("the solution %s is wrong on %s", step->file, name);
        *best[turn % 2] = turn < 2 ? run->ms[COMPUTE] : MIN(*best[turn % 2], run->ms[COMPUTE]);
    }
    poison_buffers = true;
    snprintf(sheet->timed, sizeof sheet->timed, "%s", name);
}

#define FORMAT(text, format)                                                                       \
    va_list args;                                                                                  \
    va_start(args, format);                                                                        \
    vsnprintf(text, sizeof(text), format, args);                                                   \
    va_end(args)

void try_steps(Trial trial, const char *name, ...) {
    char text[256];
    FORMAT(text, name);
    if (for_checker()) {
        try_kernel(&trial, text);
        return;
    }
    trial.attempt(new_run(NULL), trial.context);
    for (const Step *step = trial.ladder; step->name; step++)
        if (suits(&trial, step))
            check(trial.attempt(new_run(step), trial.context), "step %s: %s", step->name, text);
}

void time_steps(Trial trial, const char *name, ...) {
    char text[256];
    FORMAT(text, name);
    if (for_checker())
        time_kernel(&trial, text);
}
