// The line that a terminal shows during a long run.
#ifndef PROGRESS_H
#define PROGRESS_H

#include "../base.h"

void progress_show(bool shown);
void progress(uint64_t done, uint64_t total); // adds a percentage to the time

#endif
