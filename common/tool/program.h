// The kernels of a step, from the text that the build has embedded or from a --kernel file.
#ifndef PROGRAM_H
#define PROGRAM_H

#include "group.h"
#include "source.h"

typedef struct Program Program;
enum { TOO_MUCH_LOCAL_MEMORY = 1 }; // an exit_cause that OpenCL has no error for

// What clSetKernelArg needs of one argument. ARGS(ARG(a), ARG(b)) is a list that ends with {0}.
typedef struct {
    size_t size;
    const void *value;
} Arg;
#define ARG(variable) ((Arg){sizeof(__typeof__(variable)), &(variable)})
#define ARGS(...) ((const Arg[]){__VA_ARGS__, {0}})

// Builds the run's step, or its --kernel file, with the given -D options; the device keeps the
// result for the next caller. `#include "name"` in a kernel reads from kernel_files.
PRINTF(2) Program *program_build(Run *run, const char *options, ...);
Program *program_shared(Run *run, const char *file);       // one of kernel_files, whatever the step
bool program_allows(const Program *program, size_t group); // device_allows(), for all its kernels
cl_kernel program_kernel(const Program *program, const char *name); // exits if it does not fit
void programs_release(void);                                        // before the device is closed

#endif
