// Runs the cases on a student's kernel or lab, and works out what became of it.
#include "process.h"
#include "program.h"

#include <sys/wait.h>

enum { MOST_RESTARTS = 20 };
enum { MOST_SIMULATED = 1 << 16 }; // the size of an input that Oclgrind gets through in seconds

// The test program ended within a case, or in the damage that one had done.
static Finding cause_of_death(const TestRun *run, int status) {
    Finding finding = run->state->running;
    *finding.detail = *finding.grids = 0;
    int signal_number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (signal_number == SIGALRM || (signal_number == SIGKILL && run->options->sandbox)) {
        finding.verdict = TIMEOUT;
        APPEND(finding.detail,
               "it was stopped after %d s; is there an endless loop, or a range that is far too "
               "large? TIMEOUT=S allows longer\n",
               run->state->seconds);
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
    gather(run->messages, is_fault, finding.detail, sizeof finding.detail);
    int cause = run->state->exit_cause;
    bool arguments = !run->submission->is_lab &&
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
bool run_cases(const TestRun *run) {
    TestState *test_state = run->state;
    for (int restarts = 0;; restarts++, test_state->first = test_state->running.number + 1) {
        int status = run_test(run);
        if (test_state->finished)
            return true;
        if (test_state->running.number == 0)
            return test_state->smallest.verdict != PASSED;
        test_state->smallest = cause_of_death(run, status);
        if (test_state->smallest.verdict != CRASH || run->where != ON_DEVICE ||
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
    TestRun run = test_run_start(options, submission, OCLGRIND_SMALL,
                                 options->only ? options->only - before : 0);
    run.optimization = is_literal ? LITERAL : USUAL;
    bool started = run_cases(&run);
    Finding finding = run.state->smallest;
    char log[2048] = "";
    gather(run.races, is_place_or_fault, log, sizeof log);
    if (*log) { // whatever became of the host after that
        finding.verdict = OCLGRIND;
        snprintf(finding.detail, sizeof finding.detail, "%s", log);
    }
    if (!started)
        gather(run.messages, is_fault, finding.detail, sizeof finding.detail);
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
        submission->simulated_cases = run.state->cases;
    } else if (!submission->simulated) {
        APPEND(submission->not_simulated, "%s%.*s",
               finding.verdict == WRONG ? "it gets another result than the device: " : "",
               (int)MIN(strcspn(finding.detail, "\n"), 300), finding.detail);
    }
    test_run_finish(&run);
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
    TestRun run = test_run_start(&quiet, submission, is_small ? OCLGRIND_CASE : OCLGRIND_SMALL,
                                 is_small ? finding->number : 0);
    run.state->reverses = submission->reversed && is_small;
    run.state->kind = run.state->reverses ? ON_GPU : run.state->kind;
    run_test(&run);
    bool passed = is_small && run.state->finished && run.state->smallest.verdict == PASSED;
    gather(run.races, is_place_or_fault, submission->diagnosis, sizeof submission->diagnosis);
    if (strstr(submission->diagnosis, "FATAL ERROR"))
        *submission->diagnosis = 0;
    if (*submission->diagnosis && strcmp(run.state->running.name, finding->name) != 0)
        APPEND(submission->diagnosis, "That is on another case: %s\n", run.state->running.name);
    finding->verdict = verdict_of_log(submission->diagnosis, finding->verdict);
    test_run_finish(&run);
    return passed;
}

// A host that spoils the state must not pass for a broken machine, and so stop a whole class.
static bool reaches_cases(const Options *options, const Submission *submission) {
    TestRun run = test_run_start(options, submission, ON_DEVICE, INT_MAX);
    bool reaches = run_cases(&run) && run.state->cases > 0;
    test_run_finish(&run);
    return reaches;
}

// The verdict on a host's answers, from a runner that is outside the sandbox.
static Finding replay(const Options *options, const Submission *submission, const char *answers) {
    TestRun run = test_run_start(options, submission, REPLAY, options->only);
    APPEND(run.state->answers, "%s", answers);
    if (!run_cases(&run))
        fail("this machine is at fault: the answers of %s cannot be judged", submission->path);
    Finding finding = run.state->smallest;
    test_run_finish(&run);
    return finding;
}

// A lab's cases once more, as they might go on a GPU.
static void try_reversed(const Options *options, Submission *submission) {
    TestRun run = test_run_start(options, submission, ON_DEVICE, options->only);
    run.state->reverses = true;
    run.state->kind = options->kind ? options->kind : ON_GPU;
    submission->finding = run_cases(&run) ? run.state->smallest : (Finding){CRASH};
    submission->reversed = submission->finding.verdict != PASSED;
    test_run_finish(&run);
}

static void run_on_device(const Options *options, Submission *submission) {
    TestRun run = test_run_start(options, submission, ON_DEVICE, options->only);
    TestState *test_state = run.state;
    FILE *answers =
        submission->is_lab && options->sandbox && !options->only_timed ? new_file(0) : NULL;
    if (answers)
        APPEND(test_state->answers, "/dev/fd/%d", fileno(answers));
    test_state->turns_ms = options->by_device ? 4000 : 500;
    if (!run_cases(&run) || test_state->cases <= 0) {
        char cause[2048] = "";
        gather(run.messages, is_fault, cause, sizeof cause);
        if (!options->sandbox || !reaches_cases(options, submission))
            fail("no case of %s could be run\n%s", submission->replaces, cause);
        test_state->smallest = (Finding){CRASH, .detail = "it spoilt the checker's records\n"};
    }
    gather(run.messages, is_warning, submission->warnings, sizeof submission->warnings);
    Finding *finding = &submission->finding;
    *finding = test_state->smallest;
    if (finding->verdict == PASSED && answers)
        *finding = replay(options, submission, test_state->answers);
    if (answers)
        fclose(answers);
    if (finding->verdict == PASSED && submission->is_lab && works_on_host(&test_state->times)) {
        *finding = (Finding){ON_HOST, test_state->cases};
        APPEND(finding->name, "%s", test_state->times.name);
        APPEND(finding->detail,
               "the host's own code takes %.4g of the %.4g ms, and the whole reference %.4g ms\n",
               test_state->times.host, test_state->times.own, test_state->times.reference);
    }
    submission->leaks = test_state->leaks;
    submission->reversed = false;
    *submission->device = 0;
    submission->cases = test_state->cases;
    APPEND(submission->device, "%s", test_state->device);
    submission->is_cpu = test_state->is_cpu;
    submission->max_group = test_state->max_group;
    submission->groups = test_state->groups;
    submission->times = test_state->times;
    test_run_finish(&run);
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
    TestRun run = test_run_start(options, submission, ON_DEVICE, number);
    Finding finding = {.verdict = CRASH};
    run.state->turns_ms = 1;
    if (run_cases(&run))
        finding = run.state->smallest;
    else
        gather(run.messages, is_fault, finding.detail, sizeof finding.detail);
    test_run_finish(&run);
    return finding;
}

bool save_input(const Options *options, const Submission *submission, Commands commands) {
    bool simulated = submission->simulated;
    TestRun run = test_run_start(options, submission, simulated ? OCLGRIND_SMALL : ON_DEVICE,
                                 submission->finding.number - (simulated ? submission->cases : 0));
    APPEND(run.state->stem, "%s/%s/failed", options->build, file_name(submission->chapter));
    bool saved = run_test(&run) == 0 && *run.state->commands[1];
    memcpy(commands, run.state->commands, sizeof(Commands));
    test_run_finish(&run);
    return saved;
}
