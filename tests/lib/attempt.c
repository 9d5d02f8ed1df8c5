#include "attempt.h"

#include "harness.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { REFERENCE_SECONDS = 600 };

TestState *test_state;

static void note_exit_cause(void) {
    test_state->exit_cause = exit_cause;
}

void join_checker(void) {
    const char *path = getenv("CHECKER_STATE");
    if (!path)
        return;
    int file = open(path, O_RDWR);
    test_state = mmap(NULL, sizeof *test_state, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (test_state == MAP_FAILED)
        fail("cannot map the checker's test_state %s", path);
    close(file);
    atexit(note_exit_cause);
    snprintf(test_state->device, sizeof test_state->device, "%s", device->name);
    test_state->is_cpu = device->is_cpu;
    test_state->max_group = device->max_group;
    if (test_state->kind) {
        device->is_cpu = test_state->kind == ON_CPU;
        device->kind = device->is_cpu ? "cpu" : "gpu";
        device->shares_memory &= device->is_cpu;
    }
}

bool is_simulated(void) {
    return *test_state->race_log;
}

static _Noreturn void leave(void) {
    test_state->finished = true;
    fflush(NULL);
    _exit(0);
}

// A simulator would take very long over what lies between the later cases.
bool case_is_due(size_t size) {
    if (is_simulated() && test_state->cases >= test_state->last)
        leave();
    int number = ++test_state->cases;
    if (number < test_state->first || number > test_state->last ||
        (test_state->smallest.verdict != PASSED && size >= test_state->smallest.size))
        return false;
    alarm(REFERENCE_SECONDS);
    return true;
}

void case_start(const char *name, size_t size) {
    test_state->running = (Finding){PASSED, test_state->cases, size, check_poses()};
    snprintf(test_state->running.name, sizeof test_state->running.name, "%s%s", name,
             test_state->reverses ? ", as on a GPU that runs a group's work-items in reverse order"
                                  : "");
}

void attempt_start(void) {
    mismatches = fmemopen(test_state->running.detail, sizeof test_state->running.detail - 1, "w");
    if (!mismatches)
        fail("out of memory");
    alarm(test_state->seconds);
}

static bool has_raced(void) {
    struct stat log;
    return is_simulated() && stat(test_state->race_log, &log) == 0 && log.st_size > 0;
}

bool attempt_finish(bool right) {
    alarm(REFERENCE_SECONDS);
    fclose(mismatches);
    mismatches = stdout;
    Finding *finding = &test_state->running;
    if (has_raced() && finding->verdict != GROUP_SIZE && finding->verdict != LOCAL_MEMORY)
        finding->verdict = OCLGRIND;
    else if (finding->verdict == PASSED && !right)
        finding->verdict = WRONG;
    if (finding->verdict != PASSED)
        test_state->smallest = *finding;
    if (finding->verdict == OCLGRIND) // its log must tell of this case alone
        leave();
    return finding->verdict == PASSED;
}

void report_fault(Verdict verdict, const char *format, ...) {
    if (test_state->running.verdict != PASSED)
        return;
    test_state->running.verdict = verdict;
    va_list args;
    va_start(args, format);
    vfprintf(mismatches, format, args);
    fputc('\n', mismatches);
    va_end(args);
}

void give_up(void) {
    attempt_finish(false);
    leave();
}
