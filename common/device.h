// All that a chapter's host needs: the device, its step's kernels, and the stopwatch.
#ifndef DEVICE_H
#define DEVICE_H
#include "tool/group.h"
#include "tool/profile.h"
#include "tool/program.h"
#endif
