// Runs the cases on a student's kernel or lab, and works out what became of it.
#include "process.h"
#include "program.h"

#include <sys/wait.h>

enum { MOST_RESTARTS = 20 };
enum { MOST_SIMULATED = 1 << 16 }; // the size of an input that Oclgrind gets through in seconds

// The test program ended within a case, or in the damage that one had done.
static Finding cause_of_death(const Exam *exam, int status) {
    Finding finding = exam->sheet->running;
    *finding.detail = *finding.grids = 0;
    int signal_number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (signal_number == SIGALRM || (signal_number == SIGKILL && exam->options->sandbox)) {
        finding.verdict = TIMEOUT;
        APPEND(finding.detail, "it was stopped after %d s; is there an endless loop?\n",
               exam->sheet->seconds);
        return finding;
    }
    if (signal_number)
        APPEND(finding.detail, "%s%s\n", strsignal(signal_number),
               signal_number == SIGFPE ? "; is there a division by zero?"
               : signal_number == SIGSEGV || signal_number == SIGBUS
                   ? "; is an index far out of range?"
                   : "");
    else if (WEXITSTATUS(status) == 0)
        APPEND(finding.detail, "the host ended the program; it must return instead\n");
    gather(exam->messages, is_fault, finding.detail, sizeof finding.detail);
    int cause = exam->sheet->exit_cause;
    bool arguments = !exam->submission->is_lab &&
                     (cause == CL_INVALID_ARG_INDEX || cause == CL_INVALID_ARG_VALUE ||
                      cause == CL_INVALID_ARG_SIZE || cause == CL_INVALID_KERNEL_ARGS);
    if (arguments)
        APPEND(finding.detail, "a kernel must have the same arguments as in the starter\n");
    if (cause == TOO_MUCH_LOCAL_MEMORY)
        finding.verdict = LOCAL_MEMORY;
    else if (cause == CL_INVALID_WORK_GROUP_SIZE || cause == CL_INVALID_WORK_ITEM_SIZE)
        finding.verdict = GROUP_SIZE;
    else if (arguments || cause == CL_BUILD_PROGRAM_FAILURE || cause == CL_INVALID_KERNEL_NAME)
        finding.verdict = NO_BUILD;
    else
        finding.verdict = CRASH;
    return finding;
}

// After a crash, it starts again behind that case to look for a smaller one.
bool run_cases(const Exam *exam) {
    Sheet *sheet = exam->sheet;
    for (int restarts = 0;; restarts++, sheet->first = sheet->running.number + 1) {
        int status = run_test(exam);
        if (sheet->finished)
            return true;
        if (sheet->running.number == 0)
            return sheet->smallest.verdict != PASSED;
        sheet->smallest = cause_of_death(exam, status);
        if (sheet->smallest.verdict != CRASH || exam->where != ON_DEVICE ||
            restarts == MOST_RESTARTS)
            return true;
    }
}

// Oclgrind's log is its only report, so here alone the checker reads words.
static Verdict verdict_of_log(const char *log, Verdict otherwise) {
    return strstr(log, "divergence detected") ? BARRIER : otherwise;
}

// Returns whether the small cases passed. They count on from the others. What stops Oclgrind itself
// is no fault of the kernel's. Nor is a wrong result for which it names no cause, since the device
// got it right and Oclgrind has faults of its own, as in clamp() of a vector between scalars.
static bool simulate(const Options *options, Submission *submission, bool is_literal) {
    int before = submission->cases;
    Exam exam =
        exam_start(options, submission, OCLGRIND_SMALL, options->only ? options->only - before : 0);
    exam.optimization = is_literal ? LITERAL : USUAL;
    bool started = run_cases(&exam);
    Finding finding = exam.sheet->smallest;
    char log[2048] = "";
    gather(exam.races, is_place_or_fault, log, sizeof log);
    if (*log) { // whatever became of the host after that
        finding.verdict = OCLGRIND;
        snprintf(finding.detail, sizeof finding.detail, "%s", log);
    }
    if (!started)
        gather(exam.messages, is_fault, finding.detail, sizeof finding.detail);
    bool tells = started && !strstr(finding.detail, "FATAL ERROR") &&
                 (finding.verdict == PASSED || finding.verdict == OCLGRIND ||
                  (submission->is_lab &&
                   (finding.verdict == GROUP_SIZE || finding.verdict == LOCAL_MEMORY)));
    *submission->not_simulated = 0;
    if (tells) {
        finding.number += before;
        finding.verdict = verdict_of_log(finding.detail, finding.verdict);
        submission->finding = finding;
        submission->simulated = true;
        submission->simulated_cases = exam.sheet->cases;
    } else if (!submission->simulated) {
        APPEND(submission->not_simulated, "%s%.*s",
               finding.verdict == WRONG ? "it gets another result than the device: " : "",
               (int)MIN(strcspn(finding.detail, "\n"), 300), finding.detail);
    }
    exam_finish(&exam);
    return tells && finding.verdict == PASSED;
}

// A device shows only what a fault has done. Oclgrind can often tell the fault and its line: on the
// same case, or on the small ones if that is too large for it.
// Returns whether it passed that same case.
static bool diagnose(const Options *options, Submission *submission) {
    Finding *finding = &submission->finding;
    Options quiet = *options;
    quiet.only = 0;
    bool is_small = finding->size <= MOST_SIMULATED;
    Exam exam = exam_start(&quiet, submission, is_small ? OCLGRIND_CASE : OCLGRIND_SMALL,
                           is_small ? finding->number : 0);
    exam.sheet->reverses = submission->reversed && is_small;
    exam.sheet->kind = exam.sheet->reverses ? ON_GPU : exam.sheet->kind;
    run_test(&exam);
    bool passed = is_small && exam.sheet->finished && exam.sheet->smallest.verdict == PASSED;
    gather(exam.races, is_place_or_fault, submission->diagnosis, sizeof submission->diagnosis);
    if (strstr(submission->diagnosis, "FATAL ERROR"))
        *submission->diagnosis = 0;
    if (*submission->diagnosis && strcmp(exam.sheet->running.name, finding->name) != 0)
        APPEND(submission->diagnosis, "That is on another case: %s\n", exam.sheet->running.name);
    finding->verdict = verdict_of_log(submission->diagnosis, finding->verdict);
    exam_finish(&exam);
    return passed;
}

// A host that spoils the sheet must not pass for a broken machine, and so stop a whole class.
static bool reaches_cases(const Options *options, const Submission *submission) {
    Exam exam = exam_start(options, submission, ON_DEVICE, INT_MAX);
    bool reaches = run_cases(&exam) && exam.sheet->cases > 0;
    exam_finish(&exam);
    return reaches;
}

// The verdict on a host's answers, from a runner that is outside the sandbox.
static Finding replay(const Options *options, const Submission *submission, const char *answers) {
    Exam exam = exam_start(options, submission, REPLAY, options->only);
    APPEND(exam.sheet->answers, "%s", answers);
    if (!run_cases(&exam))
        fail("this machine is at fault: the answers of %s cannot be judged", submission->path);
    Finding finding = exam.sheet->smallest;
    exam_finish(&exam);
    return finding;
}

// A lab's cases once more, as they might go on a GPU.
static void try_reversed(const Options *options, Submission *submission) {
    Exam exam = exam_start(options, submission, ON_DEVICE, options->only);
    exam.sheet->reverses = true;
    exam.sheet->kind = options->kind ? options->kind : ON_GPU;
    submission->finding = run_cases(&exam) ? exam.sheet->smallest : (Finding){CRASH};
    submission->reversed = submission->finding.verdict != PASSED;
    exam_finish(&exam);
}

static void run_on_device(const Options *options, Submission *submission) {
    Exam exam = exam_start(options, submission, ON_DEVICE, options->only);
    Sheet *sheet = exam.sheet;
    FILE *answers =
        submission->is_lab && options->sandbox && !options->only_timed ? new_file(0) : NULL;
    if (answers)
        APPEND(sheet->answers, "/dev/fd/%d", fileno(answers));
    sheet->turns_ms = options->by_device ? 4000 : 500;
    if (!run_cases(&exam) || sheet->cases <= 0) {
        char cause[2048] = "";
        gather(exam.messages, is_fault, cause, sizeof cause);
        if (!options->sandbox || !reaches_cases(options, submission))
            fail("no case of %s could be run\n%s", submission->replaces, cause);
        sheet->smallest = (Finding){CRASH, .detail = "it spoilt the checker's records\n"};
    }
    gather(exam.messages, is_warning, submission->warnings, sizeof submission->warnings);
    Finding *finding = &submission->finding;
    *finding = sheet->smallest;
    if (finding->verdict == PASSED && answers)
        *finding = replay(options, submission, sheet->answers);
    if (answers)
        fclose(answers);
    if (finding->verdict == PASSED && submission->is_lab && works_on_host(&sheet->times)) {
        *finding = (Finding){ON_HOST, sheet->cases};
        APPEND(finding->name, "%s", sheet->times.name);
        APPEND(finding->detail,
               "the host's own code takes %.4g of the %.4g ms, and the whole reference %.4g ms\n",
               sheet->times.host, sheet->times.own, sheet->times.reference);
    }
    submission->leaks = sheet->leaks;
    submission->reversed = false;
    *submission->device = 0;
    submission->cases = sheet->cases;
    APPEND(submission->device, "%s", sheet->device);
    submission->is_cpu = sheet->is_cpu;
    submission->max_group = sheet->max_group;
    submission->groups = sheet->groups;
    submission->times = sheet->times;
    exam_finish(&exam);
    if (finding->verdict == PASSED && submission->is_lab && !options->only_timed)
        try_reversed(options, submission);
}

void examine(const Options *options, Submission *submission) {
    const Finding *finding = &submission->finding;
    run_on_device(options, submission);
    if (options->only_timed)
        return;

    Verdict verdict = finding->verdict;
    bool is_unexplained = verdict == WRONG || verdict == OVERRUN || verdict == CRASH ||
                          verdict == TIMEOUT || verdict == WROTE_INPUT;
    // PoCL 7.1 adds barriers to the loops of a kernel that has one already, and can spoil it so.
    // So a crash on a case that Oclgrind passes is tried again with PoCL's other way of building.
    if (is_unexplained && has_case(finding) && diagnose(options, submission) && verdict == CRASH) {
        submission->plain_loops = true;
        run_on_device(options, submission);
        if (finding->verdict == CRASH && has_case(finding) && diagnose(options, submission))
            submission->finding.verdict = DRIVER_FAULT;
        verdict = finding->verdict;
    }
    // Oclgrind misreads some optimized comparisons of vectors, so a failure gets a second opinion.
    if (verdict == PASSED && (!options->only || options->only > submission->cases) &&
        !simulate(options, submission, false))
        simulate(options, submission, true);
    if (options->only > submission->cases + submission->simulated_cases &&
        finding->verdict == PASSED)
        fail("CASE=%d: there are only %d cases%s%s", options->only,
             submission->cases + submission->simulated_cases,
             *submission->not_simulated ? " without Oclgrind: " : "", submission->not_simulated);
}

Finding try_case(const Options *options, const Submission *submission, int number) {
    Exam exam = exam_start(options, submission, ON_DEVICE, number);
    Finding finding = {.verdict = CRASH};
    exam.sheet->turns_ms = 1;
    if (run_cases(&exam))
        finding = exam.sheet->smallest;
    else
        gather(exam.messages, is_fault, finding.detail, sizeof finding.detail);
    exam_finish(&exam);
    return finding;
}

bool save_input(const Options *options, const Submission *submission, Commands commands) {
    bool simulated = submission->simulated;
    Exam exam = exam_start(options, submission, simulated ? OCLGRIND_SMALL : ON_DEVICE,
                           submission->finding.number - (simulated ? submission->cases : 0));
    APPEND(exam.sheet->stem, "%s/%s/failed", options->build, file_name(submission->chapter));
    bool saved = run_test(&exam) == 0 && *exam.sheet->commands[1];
    memcpy(commands, exam.sheet->commands, sizeof(Commands));
    exam_finish(&exam);
    return saved;
}
