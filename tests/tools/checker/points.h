// How a right result and its time become points. points.txt has the thresholds.
#ifndef POINTS_H
#define POINTS_H

#include "test_state.h"

typedef struct {
    int right, leak; // for a right result, and less for a buffer that is not released
    size_t count;
    struct {
        double ratio; // to the solution's time
        int points;
    } within[16];
} Scale;

Scale read_scale(const char *path);
int most_points(const Scale *scale);
int speed_points(const Scale *scale, double ms, double solution_ms); // 0 if either time is 0

// Whether the host's own code takes about as long as doing the whole work there would.
bool works_on_host(const Times *times);

#endif
