// The launches that transform the lines along one axis, from the simplest step's to the fastest.
#ifndef LINES_H
#define LINES_H

#include "job.h"

// stages.c
void sum_lines(Job *job, PingPong *data, Axis axis);
void stage_lines(Job *job, PingPong *data, Axis axis); // a launch for each stage of an FFT
void fused_lines(Job *job, PingPong *data, Axis axis);

// groups.c: `local` and `slices`
void group_lines(Job *job, PingPong *data, Axis axis);

// tiles.c: `vectors`
void vector_lines(Job *job, PingPong *data, Axis axis);

// lines.c: whichever of those the step has. The length must be one that it takes
void transform_lines(Job *job, PingPong *data, Axis axis);

// bluestein.c: any length, by way of transform_lines()
void bluestein_lines(Job *job, PingPong *data, Axis axis);

#endif
