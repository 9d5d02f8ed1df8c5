// One or more runs of a test program or lab runner, in a process of its own.
#ifndef PROCESS_H
#define PROCESS_H

#include "checker.h"

// Where the cases run: on the device, or on Oclgrind. A replay judges a host's answers again.
typedef enum { ON_DEVICE, OCLGRIND_SMALL, OCLGRIND_CASE, ON_MODEL, REPLAY } Where;

// The files have no names, so nothing is left behind. The test program inherits them.
typedef struct {
    const Options *options;
    const Submission *submission;
    Where where;
    FILE *state_file, *messages, *races, *counts;
    TestState *state;
    Optimization optimization; // of Oclgrind's builds
    bool plain_loops;          // PoCL builds the kernels in its simplest way
} TestRun;

TestRun test_run_start(const Options *options, const Submission *submission, Where where, int only);
void test_run_finish(const TestRun *run);
int run_test(const TestRun *run); // returns the status of waitpid()

FILE *new_file(size_t bytes);
// The same, for another program. In a sandbox it sees the `readable` paths, which end with NULL.
int run_command(const Options *options, char *const *words, const char *const *readable,
                const char *writable, FILE *messages);

// Adds the lines of `file` that `keep` likes to `text`, each only once: a kernel is built for
// several sets of macros.
void gather(FILE *file, bool (*keep)(const char *line), char *text, size_t room);
bool is_warning(const char *line);
bool is_fault(const char *line); // what is left of the messages without warnings and counts
bool is_place_or_fault(const char *line); // of Oclgrind's log

// examine.c. Runs the cases, and returns false if the test program could not even reach one.
bool run_cases(const TestRun *run);

// sandbox.c. For a new child: returns the words that run `command` in the sandbox.
char **confine(const Options *options, char *const *command, const char *const *readable,
               const char *writable);

#endif
