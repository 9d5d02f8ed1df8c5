// What a peer library's adapter offers. Each adapter is a shared object with one array, `peers`,
// which ends with a null name. This header is read as C, C++ and CUDA.
#ifndef PEER_H
#define PEER_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const uint8_t *in; // an 8-bit image; for "select", one row that holds the bytes of a list
    void *out;         // an image of that size, for "count" 256 uint32_t, for "select" the value
    int width, height;
    // The stopwatch that times our own steps. Set up, then `while (again()) { work; wait; }`, and
    // only then bring the result into our form.
    bool (*again)(void);
    void (*pause)(bool paused); // within that loop, for restoring an input that the work uses up
    uint32_t rank;              // for "select", from 0
    // For "fft", a row of the image is a row of complex floats, and all `axes` have its length.
    int axes;
    int queued;             // the calls to make for each wait
    void *spare;            // room for one more image
    void *device, *context; // OpenCL's
    // For "ppi", a row of the image is a spectrum of floats, and `out` takes a uint32_t a row.
    const float *skewers; // one after another
    int skewer_count;
    // For "ranks i32", `in` is as for "select", and `out` takes a value for each of these.
    const uint32_t *ranks;
    int rank_count;
} Task;

typedef struct {
    const char *name;
    // "gauss", "sobel", "equalize", "count", "select i32", "select f32", "ranks i32", "fft", "ppi"
    // or "copy"
    const char *work;
    double tolerance; // by how much a value may differ from ours; for "fft", the relative L2 error
    void (*run)(const Task *task);
} Peer;

#ifdef __cplusplus
extern "C" const Peer peers[];
#endif

#endif
