// A test program's side of the checker: which cases to run, and what became of each.
#ifndef ATTEMPT_H
#define ATTEMPT_H

#include "test_state.h"

extern TestState *test_state; // NULL unless the checker started this program
void join_checker(void);      // check_start() calls this, once the device is open
bool is_simulated(void);

// Counts a case, and returns whether to run it. After a failure, only a smaller input can tell
// more.
bool case_is_due(size_t size);
void case_start(const char *name, size_t size);

// The student's code runs between these two, and an alarm ends the program if it hangs.
void attempt_start(void);
bool attempt_finish(bool right); // returns whether it passed

// Fails the attempt for a cause that tells more than a wrong result. The first cause stays.
PRINTF(2) void report_fault(Verdict verdict, const char *format, ...);
_Noreturn void give_up(void); // after report_fault(), where the student's code cannot go on

#endif
