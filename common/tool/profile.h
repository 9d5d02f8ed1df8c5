// --profile: each kernel's own time, by the device's clock. Chapter 1's README explains it.
#ifndef PROFILE_H
#define PROFILE_H

#include "../device.h"

void profile_start(void); // before the first launch

// The last argument of clEnqueueNDRangeKernel: a place for the launch's event, or without --profile
// NULL, which asks for no event.
cl_event *profile_event(cl_kernel kernel);

void profile_pause(bool paused); // --repeat profiles only its last run
void profile_print(void); // "kernel NAME LAUNCHES MS" on stderr, in the order of first launch

#endif
