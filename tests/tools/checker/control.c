// The control experiment: a submission is at fault only if the solution passes the same case now.
#include "checker.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// A full disk breaks only the kernels that are not yet in the driver's cache. So where the build
// may be at fault, the solution gets a line that the driver has never seen.
static void finish_copy(const Submission *submission, FILE *copy, const char *path) {
    static int controls;
    if (copy && (submission->finding.verdict == NO_BUILD || submission->finding.verdict == CRASH))
        fprintf(copy, "typedef int control_%lld_%ld_%d;\n", (long long)time(NULL), (long)getpid(),
                controls++);
    if (!copy || fclose(copy))
        fail("cannot write the temporary file %s: %s", path, strerror(errno));
}

// Returns the copy's path.
static char *copy_solution(const Submission *submission) {
    const char *folder = getenv("TMPDIR");
    char *path = format_text("%s/control-XXXXXX", folder && *folder ? folder : "/tmp");
    char *text = read_all(submission->solution, MAX_SOURCE, &(size_t){0});
    FILE *copy = fdopen(mkstemp(path), "w");
    if (copy && fchmod(fileno(copy), 0644) == 0)
        fputs(text, copy);
    finish_copy(submission, copy, path);
    free(text);
    return path;
}

// A lab's solution is a copy already.
static void check_machine(const Options *options, const Submission *submission) {
    static Submission control;
    control = *submission;
    char *path = submission->is_lab ? format_text("%s/lab.cl", submission->solution)
                                    : copy_solution(submission);
    if (submission->is_lab) {
        finish_copy(submission, fopen(path, "a"), path);
        memcpy(control.built, submission->solution, sizeof control.built);
    }
    control.path = path, control.plain_loops = false;
    Options quiet = *options;
    quiet.only = 0; // its printf is not the student's
    Finding finding = try_case(&quiet, &control, MAX(submission->finding.number, 1));
    if (!submission->is_lab)
        unlink(path);
    free(path);
    if (finding.verdict != PASSED && options->group[0])
        fail("GROUP=%zux%zu: the solution cannot take that size either (%s)\n%s", options->group[0],
             options->group[1], verdict_name(finding.verdict), finding.detail);
    if (finding.verdict != PASSED)
        fail(
            "this machine is at fault, so %s gets no result: the solution %s fails too (%s). Check "
            "the driver, the free disk space and TIMEOUT.\n%s",
            submission->path, submission->is_lab ? "of the lab" : file_name(submission->solution),
            verdict_name(finding.verdict), finding.detail);
}

bool earns_points(const Options *options, const Submission *submission) {
    return (submission->is_lab || *options->exercise) && !options->only;
}

// The solution has a process of its own, so that no submission can see it. Under CLOCK=device it is
// timed straight after each submission, and otherwise once.
static double solution_ms(const Options *options, const Submission *submission) {
    static Submission solution;
    if (solution.times.own == 0 || options->by_device) {
        Options timed = *options;
        timed.only_timed = true;
        solution = (Submission){submission->solution, true, submission->chapter};
        memcpy(solution.built, submission->solution, sizeof solution.built);
        examine(&timed, &solution);
    }
    if (solution.finding.verdict != PASSED)
        fail("this machine is at fault: the lab's solution fails (%s)\n%s",
             verdict_name(solution.finding.verdict), solution.finding.detail);
    return solution.times.own;
}

// An exercise's solution is in the chapter, so it needs no recorded number.
static double target_ms(const Options *options, const Submission *submission) {
    static Submission solution;
    if (submission->is_lab)
        return recorded_model_ms(submission->chapter);
    if (!solution.chapter) {
        Options trusting = *options;
        trusting.sandbox = NO_SANDBOX;
        choose_step(options, &solution, submission->replaces);
        estimate_time(&trusting, &solution);
    }
    return solution.model.ms;
}

void assess(const Options *options, Submission *submission) {
    if (!(submission->is_lab ? build_lab : identify)(options, submission))
        return;
    examine(options, submission);
    if (submission->finding.verdict != PASSED && !submission->simulated && *submission->solution)
        check_machine(options, submission);
    if (submission->finding.verdict != PASSED || options->only)
        return;
    if (submission->is_lab && *submission->solution)
        submission->times.solution = solution_ms(options, submission);
    bool has_goal = !submission->is_lab && read_goal(submission->path, &submission->goal);
    if (!has_goal && !earns_points(options, submission))
        return;
    Finding modelled = estimate_time(options, submission);
    if (modelled.verdict == OCLGRIND || modelled.verdict == GROUP_SIZE ||
        modelled.verdict == LOCAL_MEMORY) {
        submission->finding = modelled;
        submission->simulated = true;
    } else if (has_goal) {
        judge_goal(submission);
    }
    if (submission->model.ms > 0 && earns_points(options, submission))
        submission->target_ms = target_ms(options, submission);
}

int points_of(const Options *options, const Submission *submission) {
    const Scale *scale = &options->scale;
    if (submission->finding.verdict != PASSED)
        return 0;
    int speed = options->by_device
                    ? speed_points(scale, submission->times.own, submission->times.solution)
                    : speed_points(scale, submission->model.ms, submission->target_ms);
    return MAX(scale->right + speed - (submission->leaks > 0 ? scale->leak : 0), 0);
}
