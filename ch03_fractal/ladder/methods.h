// The launches of each method's steps: box.c, mass_radius.c and cluster.c.
#ifndef METHODS_H
#define METHODS_H

#include "job.h"

Points box_by_plan(Job *job);
Points mass_radius_by_plan(Job *job);
Points cluster_by_plan(Job *job);

#endif
