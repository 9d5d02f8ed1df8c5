// What a peer library's adapter offers. Each adapter is a shared object with one array, `peers`,
// which ends with a null name. This header is read as C, C++ and CUDA.
#ifndef PEER_H
#define PEER_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const uint8_t *in; // an 8-bit image
    void *out;         // an image of that size, or for "count" 256 uint32_t
    int width, height;
    // The stopwatch that times our own steps. Set up, then `while (again()) { work; wait; }`, and
    // only then bring the result into our form.
    bool (*again)(void);
} Task;

typedef struct {
    const char *name;
    const char *work; // "gauss", "sobel", "equalize", "count" or "copy"
    int tolerance;    // by how much a value may differ from ours
    void (*run)(const Task *task);
} Peer;

#ifdef __cplusplus
extern "C" const Peer peers[];
#endif

#endif
