#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    NOT_FOUND = 127,
    MOST_LINES = 24,
    MOST_OUTPUT = 256 << 20,
    DIAGNOSIS_SECONDS = 20,
    MODEL_SECONDS = 120
};

// A child that runs as another user must be able to open it too.
FILE *new_file(size_t bytes) {
    FILE *file = tmpfile();
    if (!file || ftruncate(fileno(file), (off_t)bytes) || fchmod(fileno(file), 0666))
        fail("cannot make a temporary file: %s", strerror(errno));
    return file;
}

// Oclgrind calls itself a CPU. It poses as the real device where that decides which code runs.
TestRun test_run_start(const Options *options, const Submission *submission, Where where,
                       int only) {
    TestRun run = {options,     submission,
                   where,       new_file(0),
                   new_file(0), new_file(0),
                   new_file(0), allocate(1, sizeof(TestState)),
                   USUAL,       submission->plain_loops};
    TestState *test_state = memset(run.state, 0, sizeof *test_state);
    APPEND(test_state->solution, "%s", file_name(submission->solution));
    APPEND(test_state->step, "%s", submission->step);
    APPEND(test_state->kernel, "%s", submission->is_lab ? submission->built : submission->path);
    if (where != ON_DEVICE && where != REPLAY)
        APPEND(test_state->race_log, "/dev/fd/%d", fileno(run.races));
    test_state->seconds = where == OCLGRIND_CASE ? MIN(options->seconds, DIAGNOSIS_SECONDS)
                          : where == ON_MODEL    ? MAX(options->seconds, MODEL_SECONDS)
                                                 : options->seconds;
    test_state->first = only ? only : 1;
    test_state->last = only ? only : INT_MAX;
    test_state->only_timed = options->only_timed;
    test_state->replays = where == REPLAY;
    memcpy(test_state->group, options->group, sizeof test_state->group);
    test_state->kind = where == ON_MODEL ? ON_GPU : options->kind;
    if (!test_state->kind &&
        (where == OCLGRIND_CASE || (where == OCLGRIND_SMALL && submission->is_lab)))
        test_state->kind = submission->is_cpu ? ON_CPU : ON_GPU;
    return run;
}

void test_run_finish(const TestRun *run) {
    free(run->state);
    fclose(run->state_file);
    fclose(run->messages);
    fclose(run->races);
    fclose(run->counts);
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
    umask(022);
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

int run_command(const Options *options, char *const *words, const char *const *readable,
                const char *writable, FILE *messages) {
    pid_t child = start_child(messages, false);
    if (child == 0) {
        setrlimit(RLIMIT_CPU, &(struct rlimit){60, 60});
        become(options->sandbox ? confine(options, words, readable, writable) : words);
    }
    return wait_for(child);
}

static void set_oclgrind(const TestRun *run) {
    setenv("OPENCL_DEVICE", "oclgrind", 1);
    if (run->submission->path != run->submission->solution || run->where != ON_MODEL)
        setenv("OCLGRIND_DATA_RACES", "1", 1); // which the course's own steps can do without
    if (run->where == OCLGRIND_CASE)
        alarm(DIAGNOSIS_SECONDS);
    if (run->where == ON_MODEL)
        pose_as_gpu(format_text("%s/simulate.so", run->options->build), run->counts,
                    run->optimization);
    else if (run->optimization == LITERAL)
        setenv("OCLGRIND_BUILD_OPTIONS", "-cl-opt-disable", 1);
}

// PoCL would skip a division by zero in a student's host, and go on with a wrong number.
static _Noreturn void become_test(const TestRun *run) {
    const Submission *submission = run->submission;
    const Options *options = run->options;
    setenv("CHECKER_STATE", descriptor_path(fileno(run->state_file)), 1);
    if (submission->is_lab)
        setenv("POCL_SIGFPE_HANDLER", "0", 1);
    if (run->plain_loops)
        setenv("POCL_WORK_GROUP_METHOD", "cbs", 1);
    char *test = realpath(format_text("%s/%s/%s", options->build, file_name(submission->chapter),
                                      submission->is_lab ? "runner" : "test"),
                          NULL);
    if (!test)
        fail("%s: the test program is not built", submission->chapter);
#define OCLGRIND_WORDS (char *)options->oclgrind, "--max-errors", "1", "--log", run->state->race_log
    char *plain[] = {test, NULL}, *on_model[] = {OCLGRIND_WORDS, PRELOADED, test, NULL};
    char *on_oclgrind[] = {OCLGRIND_WORDS, test, run->where == OCLGRIND_SMALL ? "--small" : NULL,
                           NULL};
    char **words = !*run->state->race_log ? plain : run->where == ON_MODEL ? on_model : on_oclgrind;
    if (*run->state->race_log)
        set_oclgrind(run);
    const char *kernel = run->state->kernel;
    const char *readable[] = {
        test, kernel,
        submission->is_lab ? NULL
                           : format_text("%.*s*.h", (int)(file_name(kernel) - kernel), kernel),
        NULL};
    become(options->sandbox && run->where != REPLAY ? confine(options, words, readable, NULL)
                                                    : words);
}

static void end_texts(Finding *finding) {
    finding->name[sizeof finding->name - 1] = finding->detail[sizeof finding->detail - 1] = 0;
    finding->grids[sizeof finding->grids - 1] = 0;
    finding->verdict = (unsigned)finding->verdict > ON_HOST ? CRASH : finding->verdict;
}

// A student's code can write to the state. So only its second half is read back, and made safe.
static void read_state(const TestRun *run) {
    TestState *test_state = run->state;
    size_t start = offsetof(TestState, device), bytes = sizeof *test_state - start;
    if (pread(fileno(run->state_file), (char *)test_state + start, bytes, (off_t)start) !=
        (ssize_t)bytes)
        memset((char *)test_state + start, 0, bytes);
    end_texts(&test_state->running);
    end_texts(&test_state->smallest);
    test_state->device[sizeof test_state->device - 1] =
        test_state->times.name[sizeof test_state->times.name - 1] = 0;
    test_state->commands[0][sizeof *test_state->commands - 1] =
        test_state->commands[1][sizeof *test_state->commands - 1] = 0;
    if (!(test_state->times.own >= 0 && test_state->times.own < 1e9))
        test_state->times.own = 0;
}

// A kernel's printf goes to stdout, which would be a flood on all the cases. A sandbox turns a
// signal into an exit status, as a shell does.
int run_test(const TestRun *run) {
    run->state->cases = run->state->running.number = run->state->exit_cause = 0;
    run->state->finished = false;
    if (pwrite(fileno(run->state_file), run->state, sizeof(TestState), 0) != sizeof(TestState))
        fail("cannot write a temporary file: %s", strerror(errno));
    pid_t child = start_child(run->messages, run->options->only);
    if (child == 0)
        become_test(run);
    int status = wait_for(child);
    read_state(run);
    return run->options->sandbox && WIFEXITED(status) && WEXITSTATUS(status) > 128
               ? WEXITSTATUS(status) & 127
               : status;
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

// Oclgrind has the right line numbers, but below each it quotes the wrong line.
bool is_place_or_fault(const char *line) {
    return strncmp(line, "\t  ", 3) != 0 && strlen(line) > 1 && strncmp(line, "Oclgrind:", 9) != 0;
}
