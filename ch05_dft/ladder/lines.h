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

// tiles.c: `vectors` and the steps after it.
void vector_lines(Job *job, PingPong *data, Axis axis);
// Takes the axes x and y together, or returns false if the step or the shape does not allow that.
bool vector_planes(Job *job, PingPong *data, const Shape *shape, Direction direction);
// The same for all three axes, in the step `split`.
bool split_volume(Job *job, PingPong *data, const Shape *shape, Direction direction);

// lines.c: whichever of those the step has. The length must be one that it takes
void transform_lines(Job *job, PingPong *data, Axis axis);

// bluestein.c: any length
void bluestein_lines(Job *job, PingPong *data, Axis axis);

#endif
