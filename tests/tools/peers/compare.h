// Times `fast` and the peers in turns, and compares their results.
#ifndef COMPARE_H
#define COMPARE_H

#include "harness.h"

typedef struct {
    const char *work; // as in peer.h
    const Ladder *ladder;
    const Image *in;
    // Runs our variant. `out` has the room of the image, and takes the result in the peers' form.
    void (*ours)(Run *run, const Image *in, void *out);
    size_t values, value_size; // of that result: bytes or uint32_t
    const char *input;         // what it is, if not an image
    uint32_t rank;
    int axes;
    double (*error)(const void *expected, const void *found); // for a result that is not integers
    int queued, repeats; // calls for each wait, and waits for each turn; 0 for the usual
    const float *skewers;
    int skewer_count;
    const uint32_t *ranks; // there are `values` of them
} Comparison;

// The arguments are the adapters to load. Returns the side of the image for this device.
// With --kind or --name instead, prints that of the device and exits.
uint32_t compare_start(int argc, char **argv);
void compare(const Comparison *comparison);
// A library's best time in the last comparison over ours, or infinity.
double compare_ratio(const char *library);
int compare_finish(void); // the exit status: 1 if any result differed

#endif
