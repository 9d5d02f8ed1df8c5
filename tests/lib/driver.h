// The driver's own version of an OpenCL function that a test replaces.
#ifndef DRIVER_H
#define DRIVER_H

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#define DRIVER(function) ((__typeof__(function) *)from_driver(#function))

// A preloaded library cannot call fail().
static inline void (*from_driver(const char *name))(void) {
    void (*function)(void);
    *(void **)&function = dlsym(RTLD_NEXT, name);
    if (!function) {
        fprintf(stderr, "the OpenCL loader has no %s\n", name);
        exit(1);
    }
    return function;
}

#endif
