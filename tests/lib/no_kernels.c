// A chapter's build replaces this with its kernels/ folder. Without one, kernels come from files.
#include "source.h"

__attribute__((weak)) const KernelFile kernel_files[] = {{0}};
