// The two launches that `real` and `hermitian` add. `shape` is that of the real data, and its width
// is even.
#ifndef REAL_H
#define REAL_H

#include "job.h"

Shape packed_shape(const Shape *shape); // of the points that hold two values each
void unpack_bins(Job *job, PingPong *data, const Shape *shape);
void apply_packed_gains(Job *job, PingPong *data, const Shape *shape, Filter filter);

#endif
