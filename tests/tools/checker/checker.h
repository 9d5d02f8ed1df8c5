// The checker behind `make check` and `make grade`.
#ifndef CHECKER_H
#define CHECKER_H

#include "raw.h"
#include "sheet.h"

#include <string.h>

typedef struct {
    const char *build;    // the folder that has each chapter's test program
    char **chapters;      // their folders; ends with NULL
    const char *oclgrind; // the command
    int seconds;          // for one case
    int only;             // the one case to run, or 0 for all
} Options;

typedef struct {
    const char *path;
    // From identify().
    const char *chapter; // its folder
    char replaces[128];  // as in "gauss tiled"
    char step[64], solution[NAME_MAX + 1];
    char copy_of[NAME_MAX + 1]; // a file of the chapter's kernels/, or ""
    // From examine().
    Finding finding;
    int cases, simulated_cases;
    char device[256], warnings[2048];
    char not_simulated[512]; // why Oclgrind did not look, or ""
    bool simulated;          // Oclgrind looked, so a finding is its own
    char timed[256];
    double kernel_ms, solution_ms;
} Submission;

static inline const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// Whether the kernel failed on one of the cases, and not before them.
static inline bool has_case(const Finding *finding) {
    return finding->verdict > NO_BUILD;
}

// source.c: reads the file. If it names no step, the verdict is NO_STEP and this returns false.
bool identify(const Options *options, Submission *submission);

// examine.c: runs the cases, and then Oclgrind's
void examine(const Options *options, Submission *submission);
Finding try_case(const Options *options, const Submission *submission, int number);
bool save_input(const Options *options, const Submission *submission, Commands commands);

// control.c: exits if the step's own solution fails the case that the submission failed
void check_machine(const Options *options, const Submission *submission);

// report.c: for the student
void report(const Options *options, const Submission *submission);
const char *verdict_name(Verdict verdict);

// grades.c: a CSV row for each file under `folder`
void grade(const Options *options, const char *folder, const char *csv_path);

// Appends to the string in an array, as far as it has room.
#define APPEND(array, ...)                                                                         \
    snprintf((array) + strlen(array), sizeof(array) - strlen(array), __VA_ARGS__)

#endif
