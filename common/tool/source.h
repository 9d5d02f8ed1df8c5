// The text of a kernel file, with its includes filled in.
#ifndef SOURCE_H
#define SOURCE_H

#include "../base.h"

typedef struct {
    const char *name, *text;
} KernelFile;
extern const KernelFile kernel_files[]; // the chapter's kernels/ folder. Ends with {0}

// Both return a new string. `#include "name"` reads from kernel_files, and else from the folder of
// a user's file.
char *embedded_source(const char *name);
char *user_source(const char *path);

#endif
