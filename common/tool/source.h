// Compiles a kernel file, with its includes filled in.
#ifndef SOURCE_H
#define SOURCE_H

#include "../device.h"

typedef struct {
    const char *name, *text;
} KernelFile;
extern const KernelFile kernel_files[]; // those that the chapter's build embeds. Ends with {0}

// `file` is one of kernel_files, or a user's path. `#include "name"` reads from the folder of a
// user's file, and else from kernel_files. Only a user is shown the compiler's warnings.
cl_program source_build(const Device *device, const char *file, bool from_user, const char *macros);

#endif
