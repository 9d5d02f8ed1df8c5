#include "exam.h"

#include "harness.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { REFERENCE_SECONDS = 600 };

Sheet *sheet;

static void note_exit_cause(void) {
    sheet->exit_cause = exit_cause;
}

void exam_join(void) {
    const char *path = getenv("CHECKER_SHEET");
    if (!path)
        return;
    int file = open(path, O_RDWR);
    sheet = mmap(NULL, sizeof *sheet, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (sheet == MAP_FAILED)
        fail("cannot map the checker's sheet %s", path);
    close(file);
    atexit(note_exit_cause);
    snprintf(sheet->device, sizeof sheet->device, "%s", device->name);
    sheet->is_cpu = device->is_cpu;
    sheet->max_group = device->max_group;
    if (sheet->kind) {
        device->is_cpu = sheet->kind == ON_CPU;
        device->kind = device->is_cpu ? "cpu" : "gpu";
        device->shares_memory &= device->is_cpu;
    }
}

bool is_simulated(void) {
    return *sheet->race_log;
}

static _Noreturn void leave(void) {
    sheet->finished = true;
    fflush(NULL);
    _exit(0);
}

// A simulator would take very long over what lies between the later cases.
bool case_is_due(size_t size) {
    if (is_simulated() && sheet->cases >= sheet->last)
        leave();
    int number = ++sheet->cases;
    if (number < sheet->first || number > sheet->last ||
        (sheet->smallest.verdict != PASSED && size >= sheet->smallest.size))
        return false;
    alarm(REFERENCE_SECONDS);
    return true;
}

void case_start(const char *name, size_t size) {
    sheet->running = (Finding){PASSED, sheet->cases, size, check_poses()};
    snprintf(sheet->running.name, sizeof sheet->running.name, "%s%s", name,
             sheet->reverses ? ", as on a GPU that runs a group's work-items in reverse order"
                             : "");
}

void attempt_start(void) {
    mismatches = fmemopen(sheet->running.detail, sizeof sheet->running.detail - 1, "w");
    if (!mismatches)
        fail("out of memory");
    alarm(sheet->seconds);
}

static bool has_raced(void) {
    struct stat log;
    return is_simulated() && stat(sheet->race_log, &log) == 0 && log.st_size > 0;
}

bool attempt_finish(bool right) {
    alarm(REFERENCE_SECONDS);
    fclose(mismatches);
    mismatches = stdout;
    Finding *finding = &sheet->running;
    if (has_raced() && finding->verdict != GROUP_SIZE && finding->verdict != LOCAL_MEMORY)
        finding->verdict = OCLGRIND;
    else if (finding->verdict == PASSED && !right)
        finding->verdict = WRONG;
    if (finding->verdict != PASSED)
        sheet->smallest = *finding;
    if (finding->verdict == OCLGRIND) // its log must tell of this case alone
        leave();
    return finding->verdict == PASSED;
}

void report_fault(Verdict verdict, const char *format, ...) {
    if (sheet->running.verdict != PASSED)
        return;
    sheet->running.verdict = verdict;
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
