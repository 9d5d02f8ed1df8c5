// What the test programs share: count checks, compare results, report.
#ifndef HARNESS_H
#define HARNESS_H

#include "grid.h"
#include "inputs.h"
#include "poison.h"
#include "program.h"

extern Device *device; // the default one. A test may lower its limits, and check_reset() them
extern bool small;     // --small: only cases that a simulator can finish
// `make test` leaves out the cases that need many more builds of a kernel, or much time.
// `make test-exhaustive`, the checker and --small run them too.
extern bool exhaustive;

void check_start(int argc, char **argv); // no device is a failure
void check_reset(void);
bool check_poses(void); // whether a test has changed `device`
int check_finish(void); // prints the counts and returns the exit status

// Prints a function's `format` and the arguments after it into the array `text`.
#define FORMAT(text, format)                                                                       \
    va_list args;                                                                                  \
    va_start(args, format);                                                                        \
    vsnprintf(text, sizeof(text), format, args);                                                   \
    va_end(args)

// Counts one check, and prints its description if it failed. Returns `ok`.
PRINTF(2) bool check(bool ok, const char *format, ...);

Run *new_run(const Step *step); // valid until the next call. A NULL step is the reference
void announce(const char *command, const Ladder *ladder); // prints the names of the steps

// The path of a real file under $DATA, valid until the next call. NULL if DATA is not set.
PRINTF(1) const char *data_path(const char *format, ...);

// Tells what is wrong with a result, as a line of `mismatches`. Returns false.
PRINTF(1) bool mismatch(const char *format, ...);
extern FILE *mismatches; // stdout, unless the checker collects them

// These tell the first mismatch. Given the input, the checker also shows the pixels round it.
bool same_image(const Image *expected, const Image *found);
bool same_result(const Image *in, const Image *expected, const Image *found);
bool close_to(double expected, double found, double tolerance); // a NaN is never close

// An image that differs from `expected` in every pixel, to receive a result.
Image poisoned_image(const Image *expected);
void save_image(const char *stem, const Image *image); // as stem.pgm

// Calls `test` with the images that every image command must handle, the real photographs too.
void for_each_image(void (*test)(const char *name, const Image *image));

#endif
