// A test program has its own clEnqueueNDRangeKernel. While buffers have guards, it names the faults
// of a launch for which a driver gives only an error's number, or no error at all.
#ifndef LAUNCH_H
#define LAUNCH_H

#include <stddef.h>

extern size_t most_local; // the bytes of local memory that one launch has had; a test may clear it

#endif
