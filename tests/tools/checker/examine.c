// Starts the chapter's test program on a student's kernel, and works out what became of it.
#include "checker.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOT_FOUND = 127, MOST_LINES = 24 };

// The three files have no names, so nothing is left behind. The test program inherits them.
typedef struct {
    const Options *options;
    const Submission *submission;
    bool simulated; // on Oclgrind
    FILE *sheet_file, *messages, *races;
    Sheet *sheet;
} Exam;

static FILE *new_file(size_t bytes) {
    FILE *file = tmpfile();
    if (!file || ftruncate(fileno(file), (off_t)bytes))
        fail("cannot make a temporary file: %s", strerror(errno));
    return file;
}

static Exam exam_start(const Options *options, const Submission *submission, bool simulated,
                       int only) {
    Exam exam = {options, submission, simulated, new_file(sizeof(Sheet)), new_file(0), new_file(0)};
    Sheet *sheet = exam.sheet =
        mmap(NULL, sizeof(Sheet), PROT_READ | PROT_WRITE, MAP_SHARED, fileno(exam.sheet_file), 0);
    if (sheet == MAP_FAILED)
        fail("cannot map a temporary file: %s", strerror(errno));
    APPEND(sheet->solution, "%s", submission->solution);
    APPEND(sheet->step, "%s", submission->step);
    APPEND(sheet->kernel, "%s", submission->path);
    if (simulated)
        APPEND(sheet->race_log, "/dev/fd/%d", fileno(exam.races));
    sheet->seconds = options->seconds;
    sheet->first = only ? only : 1;
    sheet->last = only ? only : INT_MAX;
    return exam;
}

static void exam_finish(const Exam *exam) {
    munmap(exam->sheet, sizeof(Sheet));
    fclose(exam->sheet_file);
    fclose(exam->messages);
    fclose(exam->races);
}

// A kernel's printf goes to stdout, which would be a flood on all the cases.
static _Noreturn void become_test(const Exam *exam) {
    int nothing = open("/dev/null", O_RDWR);
    dup2(nothing, STDIN_FILENO);
    if (!exam->options->only)
        dup2(nothing, STDOUT_FILENO);
    dup2(fileno(exam->messages), STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setenv("CHECKER_SHEET", format_text("/dev/fd/%d", fileno(exam->sheet_file)), 1);
    char *test =
        format_text("%s/%s/test", exam->options->build, file_name(exam->submission->chapter));
    if (exam->simulated) {
        const char *oclgrind = exam->options->oclgrind;
        setenv("OPENCL_DEVICE", "oclgrind", 1);
        execlp(oclgrind, oclgrind, "--data-races", "--max-errors", "1", "--log",
               exam->sheet->race_log, test, "--small", (char *)NULL);
    } else {
        execl(test, test, (char *)NULL);
    }
    notice("cannot run %s: %s", exam->simulated ? exam->options->oclgrind : test, strerror(errno));
    _exit(NOT_FOUND);
}

static int run_test(const Exam *exam) {
    exam->sheet->cases = exam->sheet->running.number = 0;
    fflush(NULL);
    if (ftruncate(fileno(exam->messages), 0) || lseek(fileno(exam->messages), 0, SEEK_SET))
        fail("cannot empty a temporary file: %s", strerror(errno));
    pid_t child = fork();
    if (child == 0)
        become_test(exam);
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        fail("cannot start the test program: %s", strerror(errno));
    return status;
}

// Adds the lines of `file` that `keep` likes to `text`, each only once: a kernel is built for
// several sets of macros.
static void gather(FILE *file, bool (*keep)(const char *line), char *text, size_t room) {
    static char all[1 << 18];
    ssize_t length = pread(fileno(file), all, sizeof all - 1, 0);
    all[MAX(length, 0)] = 0;
    int lines = 0;
    for (const char *line = strtok(all, "\n"); line && lines < MOST_LINES;
         line = strtok(NULL, "\n")) {
        line += strncmp(line, "opencl-labs: ", 13) ? 0 : 13;
        if (keep(line) && !strstr(text, line)) {
            snprintf(text + strlen(text), room - strlen(text), "%.300s\n", line + (*line == '\t'));
            lines++;
        }
    }
}

static bool is_warning(const char *line) {
    return strstr(line, "warning:");
}

// What is left of a compiler's and of the host's messages, without warnings and counts.
static bool is_fault(const char *line) {
    return !is_warning(line) && !strstr(line, " generated.");
}

// Oclgrind has the right line numbers, but below each it quotes the wrong line.
static bool is_place_or_fault(const char *line) {
    return strncmp(line, "\t  ", 3) != 0 && strlen(line) > 1 && strncmp(line, "Oclgrind:", 9) != 0;
}

// The test program ended within a case, or in the damage that one had done.
static Finding cause_of_death(const Exam *exam, int status) {
    Finding finding = exam->sheet->running;
    *finding.detail = 0;
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
        finding.verdict = TIMEOUT;
        APPEND(finding.detail, "it was stopped after %d s; is there an endless loop?\n",
               exam->options->seconds);
        return finding;
    }
    if (WIFSIGNALED(status))
        APPEND(finding.detail, "%s; is an index far out of range?\n", strsignal(WTERMSIG(status)));
    gather(exam->messages, is_fault, finding.detail, sizeof finding.detail);
    bool arguments = strstr(finding.detail, "CL_INVALID_ARG") ||
                     strstr(finding.detail, "CL_INVALID_KERNEL_ARGS");
    if (arguments)
        APPEND(finding.detail, "a kernel must have the same arguments as in the starter\n");
    finding.verdict = arguments || strstr(finding.detail, "error:") ||
                              strstr(finding.detail, "does not compile") ||
                              strstr(finding.detail, "has no kernel named")
                          ? NO_BUILD
                          : CRASH;
    return finding;
}

// After a crash, it starts again behind that case to look for a smaller one. Returns false if the
// test program could not even reach a case.
static bool run_cases(const Exam *exam) {
    Sheet *sheet = exam->sheet;
    for (int status; (status = run_test(exam)) != 0; sheet->first = sheet->running.number + 1) {
        if (sheet->running.number == 0)
            return sheet->smallest.verdict != PASSED;
        sheet->smallest = cause_of_death(exam, status);
        if (sheet->smallest.verdict != CRASH)
            break;
    }
    return true;
}

// What stops Oclgrind itself is no fault of the kernel's. Its cases count on from the others.
static void simulate(const Options *options, Submission *submission) {
    int before = submission->cases;
    Exam exam = exam_start(options, submission, true, options->only ? options->only - before : 0);
    bool started = run_cases(&exam);
    Finding finding = exam.sheet->smallest;
    if (finding.verdict == OCLGRIND) {
        *finding.detail = 0;
        gather(exam.races, is_place_or_fault, finding.detail, sizeof finding.detail);
    }
    if (!started)
        gather(exam.messages, is_fault, finding.detail, sizeof finding.detail);
    if (!started || strstr(finding.detail, "FATAL ERROR") ||
        (finding.verdict != PASSED && finding.verdict != WRONG && finding.verdict != OCLGRIND)) {
        APPEND(submission->not_simulated, "%.*s", (int)MIN(strcspn(finding.detail, "\n"), 300),
               finding.detail);
    } else {
        finding.number += before;
        submission->finding = finding;
        submission->simulated = true;
        submission->simulated_cases = exam.sheet->cases;
    }
    exam_finish(&exam);
}

void examine(const Options *options, Submission *submission) {
    Exam exam = exam_start(options, submission, false, options->only);
    const Sheet *sheet = exam.sheet;
    if (!run_cases(&exam) || sheet->cases == 0) {
        char cause[2048] = "";
        gather(exam.messages, is_fault, cause, sizeof cause);
        fail("no case of %s could be run\n%s", submission->replaces, cause);
    }
    gather(exam.messages, is_warning, submission->warnings, sizeof submission->warnings);
    submission->finding = sheet->smallest;
    submission->cases = sheet->cases;
    APPEND(submission->device, "%s", sheet->device);
    APPEND(submission->timed, "%s", sheet->timed);
    submission->kernel_ms = sheet->kernel_ms;
    submission->solution_ms = sheet->solution_ms;
    exam_finish(&exam);

    if (submission->finding.verdict == PASSED &&
        (!options->only || options->only > submission->cases))
        simulate(options, submission);
    if (options->only > submission->cases + submission->simulated_cases &&
        submission->finding.verdict == PASSED)
        fail("CASE=%d: there are only %d cases%s%s", options->only,
             submission->cases + submission->simulated_cases,
             *submission->not_simulated ? " without Oclgrind: " : "", submission->not_simulated);
}

Finding try_case(const Options *options, const Submission *submission, int number) {
    Exam exam = exam_start(options, submission, false, number);
    Finding finding = {.verdict = CRASH};
    if (run_cases(&exam))
        finding = exam.sheet->smallest;
    else
        gather(exam.messages, is_fault, finding.detail, sizeof finding.detail);
    exam_finish(&exam);
    return finding;
}

bool save_input(const Options *options, const Submission *submission, Commands commands) {
    bool simulated = submission->simulated;
    Exam exam = exam_start(options, submission, simulated,
                           submission->finding.number - (simulated ? submission->cases : 0));
    APPEND(exam.sheet->stem, "%s/%s/failed", options->build, file_name(submission->chapter));
    bool saved = run_test(&exam) == 0 && *exam.sheet->commands[1];
    memcpy(commands, exam.sheet->commands, sizeof(Commands));
    exam_finish(&exam);
    return saved;
}
