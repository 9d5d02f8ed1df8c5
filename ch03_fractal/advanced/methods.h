// The four methods, each with its reference and its whole ladder.
#ifndef METHODS_H
#define METHODS_H

#include "ladder.h"

typedef enum { BOX, MASS_RADIUS, CLUSTER, SLIDING } Method;

extern const Ladder box_ladder, mass_radius_ladder, cluster_ladder, sliding_ladder;

SizeRule sliding_sizes;
Points sliding_reference(const Figure *figure);

// The variant that `run` names, which must be of the method's ladder.
Points measure(Run *run, Method method, const Figure *figure);

#endif
