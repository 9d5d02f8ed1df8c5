// The launches of each method's steps: box.c, mass_radius.c, cluster.c and sliding.c.
#ifndef METHODS_H
#define METHODS_H

#include "job.h"

Points box_by_plan(Job *job);
Points mass_radius_by_plan(Job *job);
Points cluster_by_plan(Job *job);
Points sliding_by_plan(Job *job);

#endif
