// What the tool and the tests need of the advanced steps.
#ifndef ADVANCED_H
#define ADVANCED_H

#include "ladder.h"

extern const Ladder dft_ladder;

// Whether the step can take real data of this shape as it lies, with two values in each point.
bool takes_packed(const Step *step, const Shape *shape);
// If so, this gives all its bins, or with a filter the real result, which is packed likewise.
void run_packed(Run *run, Task task);

bool draws_spectrum(const Step *step);
// If so, this leaves the spectrum's picture in task.out. The data is packed if the step takes that.
void run_spectrum(Run *run, Task task, float scale);

#endif
