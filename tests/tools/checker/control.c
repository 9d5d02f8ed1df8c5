// The control experiment: a kernel is at fault only if the solution passes the same case now.
#include "checker.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

// A full disk breaks only the kernels that are not yet in the driver's cache. So where the build
// may be at fault, the solution gets a line that the driver has never seen.
static void copy_solution(const Submission *submission, FILE *copy) {
    char *path = format_text("%s/kernels/%s", submission->chapter, submission->solution);
    char *text = read_all(path, 1 << 20, &(size_t){0});
    fputs(text, copy);
    static int controls;
    if (submission->finding.verdict == NO_BUILD || submission->finding.verdict == CRASH)
        fprintf(copy, "typedef int control_%lld_%ld_%d;\n", (long long)time(NULL), (long)getpid(),
                controls++);
    free(text);
    free(path);
}

void check_machine(const Options *options, const Submission *submission) {
    if (submission->finding.verdict == PASSED || submission->simulated)
        return;
    const char *folder = getenv("TMPDIR");
    char *path = format_text("%s/control-XXXXXX", folder && *folder ? folder : "/tmp");
    FILE *copy = fdopen(mkstemp(path), "w");
    if (copy)
        copy_solution(submission, copy);
    if (!copy || fclose(copy))
        fail("cannot write the temporary file %s: %s", path, strerror(errno));

    static Submission control;
    control = *submission;
    control.path = path;
    Options quiet = *options;
    quiet.only = 0; // its printf is not the student's
    Finding finding = try_case(&quiet, &control, submission->finding.number);
    unlink(path);
    free(path);
    if (finding.verdict != PASSED)
        fail(
            "this machine is at fault, so %s gets no result: the solution %s fails too (%s). Check "
            "the driver, the free disk space and TIMEOUT.\n%s",
            submission->path, submission->solution, verdict_name(finding.verdict), finding.detail);
}
