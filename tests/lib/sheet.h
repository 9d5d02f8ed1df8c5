// The checker never loads a student's kernel. It starts the chapter's test program for that, which
// may crash or hang. They share this sheet, as a mapped file that $CHECKER_SHEET names.
#ifndef SHEET_H
#define SHEET_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

typedef enum { PASSED, NO_STEP, NO_BUILD, WRONG, OVERRUN, CRASH, TIMEOUT, OCLGRIND } Verdict;

typedef struct {
    Verdict verdict;
    int number;   // of the case, from 1
    size_t size;  // of its input
    bool unusual; // it makes the device pose as another
    char name[256];
    char detail[4096];
} Finding;

// The program's command lines for a saved input: with the reference, and with the step.
typedef char Commands[2][3 * PATH_MAX];

typedef struct {
    // From the checker.
    char solution[NAME_MAX + 1], step[NAME_MAX + 1]; // the step's file, and its name
    char kernel[PATH_MAX];                           // the student's file
    int seconds;                                     // for one case
    int first, last;                                 // the cases to run
    char race_log[PATH_MAX];                         // Oclgrind's, if it is the device
    char stem[PATH_MAX]; // if set, a case is not run: its input is saved here

    // From the test program.
    char device[256];
    int cases;                 // how many it has come by
    Finding running, smallest; // the latest case to start, and the smallest that failed
    Commands commands;
    char timed[256]; // the case that was timed
    double kernel_ms, solution_ms;
} Sheet;

#endif
