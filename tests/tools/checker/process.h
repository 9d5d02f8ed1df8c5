// One or more runs of a test program or lab runner, in a process of its own.
#ifndef PROCESS_H
#define PROCESS_H

#include "checker.h"

typedef enum { ON_DEVICE, SIMULATE_SMALL, SIMULATE_CASE } Where;

// The three files have no names, so nothing is left behind. The test program inherits them.
typedef struct {
    const Options *options;
    const Submission *submission;
    Where where;
    FILE *sheet_file, *messages, *races;
    Sheet *sheet;
    bool is_literal; // Oclgrind builds the kernels without optimization
} Exam;

Exam exam_start(const Options *options, const Submission *submission, Where where, int only);
void exam_finish(const Exam *exam);
int run_test(const Exam *exam); // returns the status of waitpid()

FILE *new_file(size_t bytes);
int run_command(char *const *words, FILE *messages); // the same, for another program

// Adds the lines of `file` that `keep` likes to `text`, each only once: a kernel is built for
// several sets of macros.
void gather(FILE *file, bool (*keep)(const char *line), char *text, size_t room);
bool is_warning(const char *line);
bool is_fault(const char *line); // what is left of the messages without warnings and counts

#endif
