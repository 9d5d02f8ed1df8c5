// The ladder, and the way from a variant to its host.
#ifndef LADDER_H
#define LADDER_H

#include "kth.h"

extern const Ladder kth_ladder;

const Step *fast_step(const Device *device, size_t ranks); // what `fast` means for so many

// The variant that `run` names finds the key of each rank.
void select_keys(Run *run, const List *list, const Query *query, uint64_t *keys);

#endif
