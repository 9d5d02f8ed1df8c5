// The checker never loads a student's code. It starts the chapter's test program or lab runner for
// that, which may crash or hang. They share this state, as a mapped file that $CHECKER_STATE names.
#ifndef TEST_STATE_H
#define TEST_STATE_H

#include "run.h"

#include <limits.h>

typedef enum {
    PASSED,
    NO_STEP,
    OTHER_STEP,
    NO_HOST,
    NO_BUILD, // those below are found on one of the cases
    WRONG,
    OVERRUN,
    CRASH,
    TIMEOUT,
    OCLGRIND,
    BARRIER,
    WROTE_INPUT,
    GROUP_SIZE,
    LOCAL_MEMORY,
    BAD_ARGUMENT,
    NO_WAIT,
    ON_HOST,
    DRIVER_FAULT, // only the checker gives this one and those below
    GOAL_MISSED,
    GOAL_UNKNOWN
} Verdict;

typedef struct {
    Verdict verdict;
    int number;   // of the case, from 1
    size_t size;  // of its input
    bool unusual; // it makes the device pose as another
    char name[256];
    char detail[4096];
    char grids[8192]; // the input, and the expected and found values
} Finding;

// The program's command lines for a saved input: with the reference, and with the step.
typedef char Commands[2][3 * PATH_MAX];

// The times of the timed case, in milliseconds. Only a lab has the last three.
typedef struct {
    char name[256];
    double own, solution;
    double reference;
    double host; // the part of `own` in the student's C code
    double copy; // for the host to copy the input and the result once
} Times;

typedef struct {
    // From the checker. In a lab, `kernel` is a folder with a built host.
    char solution[PATH_MAX], step[NAME_MAX + 1]; // the step's file, and its name
    char kernel[PATH_MAX];                       // the student's file
    int seconds;                                 // for one case
    int first, last;                             // the cases to run
    bool only_timed;                             // for `make tune`, and for a lab's solution
    size_t group[2];                             // as --group, or 0
    int kind;                                    // ON_CPU or ON_GPU to pose as that, or 0
    char race_log[PATH_MAX];                     // Oclgrind's, if it is the device
    bool reverses;                               // a lab's work-items run in reverse order
    char answers[32];                            // the file for a lab's answers, or ""
    bool replays;                                // they are read from it, and no host runs
    int turns_ms;                                // for timing a lab, or 0 for no timed case
    char stem[PATH_MAX]; // if set, a case is not run: its input is saved here

    // From the test program.
    char device[256];
    bool is_cpu;
    size_t max_group;
    Groups groups;             // that the step can take
    int cases;                 // how many it has come by
    Finding running, smallest; // the latest case to start, and the smallest that failed
    int exit_cause;            // as in opencl.h, if it has failed
    bool finished;             // it has nothing more to tell, so it may end in any way
    int leaks;                 // the most buffers that one call of a host did not release
    Commands commands;
    Times times;
} TestState;

#endif
