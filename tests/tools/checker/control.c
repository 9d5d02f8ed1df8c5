// The control experiment: a submission is at fault only if the solution passes the same case now.
#include "checker.h"

#include <errno.h>
#include <stdlib.h>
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
    if (copy)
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
    control.path = path;
    Options quiet = *options;
    quiet.only = 0; // its printf is not the student's
    Finding finding = try_case(&quiet, &control, submission->finding.number);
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

void assess(const Options *options, Submission *submission) {
    if (!(submission->is_lab ? build_lab : identify)(options, submission))
        return;
    examine(options, submission);
    if (submission->finding.verdict != PASSED && !submission->simulated && *submission->solution)
        check_machine(options, submission);
}

int points_of(const Options *options, const Submission *submission) {
    if (submission->finding.verdict != PASSED)
        return 0;
    return options->scale.right + speed_points(&options->scale, &submission->times);
}
