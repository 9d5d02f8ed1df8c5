// A trial is one input for the steps of a ladder. `make test` gives it to every step, and
// `make check` only to the student's kernel, so both have the same cases.
#ifndef TRIAL_H
#define TRIAL_H

#include "growth.h"
#include "harness.h"

// The names of a command's files, without their suffixes, and its step: NULL for the reference.
typedef struct {
    const char *in, *out;
    const Step *step;
} Names;

typedef struct {
    const Ladder *ladder;
    size_t size; // of the input, so that the checker can show the smallest that fails
    // Does the work as `run` says, and returns whether the result is right. The reference is run
    // first, so it can leave the expected result in `context`.
    bool (*attempt)(Run *run, void *context);
    // Writes the input to a file, and returns the program's command line for it.
    char *(*save)(Names names, const void *context);
    void *context;
    bool (*suits)(const Step *step, const void *context); // NULL if it is for all steps
} Trial;

// Whether the checker started this test program, which then needs to run only its trials.
bool for_checker(void);
const Step *checked_step(const Ladder *ladder); // the one that it checks, if it is of this ladder

typedef PRINTF(2) void TrialUse(Trial trial, const char *name, ...);
TrialUse try_steps;
TrialUse time_steps; // for the checker: times a kernel that has passed so far, and the step's own

#endif
