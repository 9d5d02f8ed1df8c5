// The whole ladder: the main line, and the steps after it.
#ifndef ADVANCED_H
#define ADVANCED_H

#include "ladder.h"

extern const Ladder kth_ladder;
const Step *fast_step(const Device *device, const Query *query); // what `fast` means for it

// Builds a step that includes `vectors` on a CPU and `staged` on a GPU, and makes their buffers.
Sampling either_sampling(Job *job);
void buckets_host(Job *job);
void neighbours_host(Job *job);

#endif
