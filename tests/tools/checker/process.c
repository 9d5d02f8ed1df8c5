#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOT_FOUND = 127, MOST_LINES = 24, MOST_OUTPUT = 256 << 20, DIAGNOSIS_SECONDS = 20 };

FILE *new_file(size_t bytes) {
    FILE *file = tmpfile();
    if (!file || ftruncate(fileno(file), (off_t)bytes))
        fail("cannot make a temporary file: %s", strerror(errno));
    return file;
}

// Oclgrind calls itself a CPU. It poses as the real device where that decides which code runs.
Exam exam_start(const Options *options, const Submission *submission, Where where, int only) {
    Exam exam = {options, submission, where, new_file(sizeof(Sheet)), new_file(0), new_file(0)};
    Sheet *sheet = exam.sheet =
        mmap(NULL, sizeof(Sheet), PROT_READ | PROT_WRITE, MAP_SHARED, fileno(exam.sheet_file), 0);
    if (sheet == MAP_FAILED)
        fail("cannot map a temporary file: %s", strerror(errno));
    APPEND(sheet->solution, "%s",
           submission->is_lab ? submission->solution : file_name(submission->solution));
    APPEND(sheet->step, "%s", submission->step);
    APPEND(sheet->kernel, "%s", submission->is_lab ? submission->built : submission->path);
    if (where != ON_DEVICE)
        APPEND(sheet->race_log, "/dev/fd/%d", fileno(exam.races));
    sheet->seconds =
        where == SIMULATE_CASE ? MIN(options->seconds, DIAGNOSIS_SECONDS) : options->seconds;
    sheet->first = only ? only : 1;
    sheet->last = only ? only : INT_MAX;
    sheet->only_timed = options->only_timed;
    memcpy(sheet->group, options->group, sizeof sheet->group);
    sheet->kind = options->kind;
    if (!sheet->kind && (where == SIMULATE_CASE || (where == SIMULATE_SMALL && submission->is_lab)))
        sheet->kind = submission->is_cpu ? ON_CPU : ON_GPU;
    return exam;
}

void exam_finish(const Exam *exam) {
    munmap(exam->sheet, sizeof(Sheet));
    fclose(exam->sheet_file);
    fclose(exam->messages);
    fclose(exam->races);
}

// Returns 0 in the child, whose stderr goes to `messages` and cannot fill the disk.
static pid_t start_child(FILE *messages, bool shows_stdout) {
    fflush(NULL);
    if (ftruncate(fileno(messages), 0) || lseek(fileno(messages), 0, SEEK_SET))
        fail("cannot empty a temporary file: %s", strerror(errno));
    pid_t child = fork();
    if (child != 0)
        return child;
    int nothing = open("/dev/null", O_RDWR);
    dup2(nothing, STDIN_FILENO);
    if (!shows_stdout)
        dup2(nothing, STDOUT_FILENO);
    dup2(fileno(messages), STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){MOST_OUTPUT, MOST_OUTPUT});
    return 0;
}

static _Noreturn void become(char *const *words) {
    execvp(words[0], words);
    notice("cannot run %s: %s", words[0], strerror(errno));
    _exit(NOT_FOUND);
}

static int wait_for(pid_t child) {
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        fail("cannot start a program: %s", strerror(errno));
    return status;
}

int run_command(char *const *words, FILE *messages) {
    pid_t child = start_child(messages, false);
    if (child == 0) {
        setrlimit(RLIMIT_CPU, &(struct rlimit){60, 60});
        become(words);
    }
    return wait_for(child);
}

// PoCL would skip a division by zero in a student's host, and go on with a wrong number.
static _Noreturn void become_test(const Exam *exam) {
    const Submission *submission = exam->submission;
    setenv("CHECKER_SHEET", format_text("/dev/fd/%d", fileno(exam->sheet_file)), 1);
    if (submission->is_lab)
        setenv("POCL_SIGFPE_HANDLER", "0", 1);
    char *test = format_text("%s/%s/%s", exam->options->build, file_name(submission->chapter),
                             submission->is_lab ? "runner" : "test");
    if (exam->where == ON_DEVICE)
        become((char *[]){test, NULL});
    if (exam->where == SIMULATE_CASE)
        alarm(DIAGNOSIS_SECONDS);
    setenv("OPENCL_DEVICE", "oclgrind", 1);
    if (submission->is_lab)
        setenv("OCLGRIND_LOCAL_MEM_SIZE", "49152", 1); // as on most GPUs
    if (exam->is_literal)
        setenv("OCLGRIND_BUILD_OPTIONS", "-cl-opt-disable", 1);
    become((char *[]){(char *)exam->options->oclgrind, "--data-races", "--max-errors", "1", "--log",
                      exam->sheet->race_log, test, exam->where == SIMULATE_SMALL ? "--small" : NULL,
                      NULL});
}

// A kernel's printf goes to stdout, which would be a flood on all the cases.
int run_test(const Exam *exam) {
    exam->sheet->cases = exam->sheet->running.number = exam->sheet->exit_cause = 0;
    exam->sheet->finished = false;
    pid_t child = start_child(exam->messages, exam->options->only);
    if (child == 0)
        become_test(exam);
    return wait_for(child);
}

void gather(FILE *file, bool (*keep)(const char *line), char *text, size_t room) {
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

bool is_warning(const char *line) {
    return strstr(line, "warning:");
}

bool is_fault(const char *line) {
    return !is_warning(line) && !strstr(line, " generated.");
}
