// The whole ladder: the main line, and the steps after it.
#ifndef ADVANCED_H
#define ADVANCED_H

#include "ladder.h"

extern const Ladder kth_ladder;
const Step *fast_step(const Device *device, size_t ranks); // what `fast` means for so many

void buckets_host(Job *job);

#endif
