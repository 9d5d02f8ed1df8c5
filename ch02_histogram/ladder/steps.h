// The host of the steps after `original`.
#ifndef STEPS_H
#define STEPS_H

#include "histogram.h"

struct Plan {
    size_t group;              // work-items in a work-group: GROUP
    size_t groups_per_unit[2]; // of `count` and `map`, for each compute unit; 0 is an item a pixel
    size_t scratch[2]; // bytes for each work-item of `count`: so many a level, and so many more
};

// As count_original() and equalize_original().
void count_by_plan(Run *run, const Image *in, uint32_t *cumulative);
void equalize_by_plan(Run *run, const Image *in, Formula formula, const uint32_t *given,
                      Image *out);

#endif
