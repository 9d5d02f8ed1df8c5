// The size of a step's work-groups: its usual one, or that of --group.
#ifndef GROUP_H
#define GROUP_H

#include "run.h"

#include <ctype.h>
#include <stdlib.h>

// The work-items along a group's first dimension. `usual` is halved until the device allows it. A
// size from --group is never changed: if the device does not allow it, this exits with the reason.
size_t group_width(const Run *run, size_t usual);
// The same along the second dimension, for a group that is `width` wide.
size_t group_height(const Run *run, size_t width, size_t usual);

// Reads "W" or "WxH". Returns false if the text is neither.
static inline bool group_parse(const char *text, size_t group[2]) {
    group[1] = 1;
    for (int side = 0; side < 2 && isdigit((unsigned char)*text); side++) {
        char *end;
        group[side] = strtoul(text, &end, 10);
        if (group[side] < 1 || group[side] > 1 << 20 || (*end && *end != 'x' && *end != 'X'))
            return false;
        if (!*end)
            return true;
        text = end + 1;
    }
    return false;
}

// Why the step's kernels cannot take that size, as a new string, or NULL if they can.
char *group_fault(const Step *step, const size_t group[2]);

#endif
