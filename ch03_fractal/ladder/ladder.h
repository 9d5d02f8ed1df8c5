// The four ladders, and the way from a variant to its host.
#ifndef LADDER_H
#define LADDER_H

#include "fractal.h"

typedef enum { BOX, MASS_RADIUS, CLUSTER, SLIDING } Method;

extern const Ladder box_ladder, mass_radius_ladder, cluster_ladder, sliding_ladder;

// The variant that `run` names, which must be of the method's ladder.
Points measure(Run *run, Method method, const Figure *figure);

#endif
