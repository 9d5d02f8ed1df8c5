// All that a chapter's host needs: the device, its step's kernels, and the stopwatch.
#include "opencl.h"
#include "tool/program.h"
