// --profile: each kernel's own time, by the device's clock.
#ifndef PROFILE_H
#define PROFILE_H

#include "../device.h"

extern bool profile_wanted, profile_paused; // --repeat profiles only its last run

// The last argument of clEnqueueNDRangeKernel: a place for its event, or NULL without --profile.
cl_event *profile_event(cl_kernel kernel);
void profile_print(void); // "kernel NAME LAUNCHES MS" on stderr, in the order of first launch

#endif
