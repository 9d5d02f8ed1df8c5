// The size of a step's work-groups: its usual one, or that of --group.
#ifndef GROUP_H
#define GROUP_H

#include "run.h"

// A kernel may allow fewer items than its device. If it does not allow `group`, this lowers the
// device's max_group and returns false, so that the host can plan again.
bool device_allows(Device *device, cl_kernel kernel, size_t group);

// The work-items along a group's first dimension. `usual` is halved until the device allows it. A
// size from --group is never changed: if the device does not allow it, this exits with the reason.
size_t group_width(const Run *run, size_t usual);
// The same along the second dimension, for a group that is `width` wide.
size_t group_height(const Run *run, size_t width, size_t usual);

// Reads "W" or "WxH". Returns false if the text is neither.
bool group_parse(const char *text, size_t group[2]);
// Why the step's kernels cannot take that size, as a new string, or NULL if they can.
char *group_fault(const Step *step, const size_t group[2]);

#endif
