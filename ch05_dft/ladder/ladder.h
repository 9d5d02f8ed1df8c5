// What the tool and the tests need of the ladder: its main line, and a way to run any variant.
#ifndef LADDER_H
#define LADDER_H

#include "dft.h"
#include "run.h"

// A transform of `in` to another array, `out`. With a filter, the bins are then multiplied by its
// gains and transformed back.
typedef struct {
    Shape shape;
    Direction direction;
    const Complex *in;
    Complex *out;
    const Filter *filter; // or NULL
} Task;

extern const Step dft_main_line[];

void run_task(Run *run, Task task); // with the variant that `run` names

#endif
