// The OpenCL API, and a check of the status that each of its calls gives.
#ifndef OPENCL_LABS_H
#define OPENCL_LABS_H

#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif

#include "base.h"

extern cl_int exit_cause; // the error that ends the program, for a function of atexit() to read
#define fail_with(error, ...) (exit_cause = (error), fail(__VA_ARGS__))

// Both exit with the call, its place and the name of the error.
#define CHECK(call) device_check(call, #call, __FILE__, __LINE__)
#define CHECK_STATUS(function, status) device_check(status, #function, __FILE__, __LINE__)
void device_check(cl_int status, const char *call, const char *file, int line);

#endif
