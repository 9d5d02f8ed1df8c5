// The main line of each method, and the hosts that further steps can build on.
#ifndef LADDER_H
#define LADDER_H

#include "job.h"

extern const Step box_main_line[], mass_radius_main_line[], cluster_main_line[];

Points box_pyramid(Job *job);

// A cluster stays inside a window of the largest size round its seed.
typedef struct {
    size_t width, height;   // of that window, where the image cuts it
    cl_ulong room;          // uints of scratch for one search
    size_t searches, batch; // how many searches have scratch, and the seeds in one launch
    cl_uint size_count;
    cl_mem sizes, seeds, scratch, reached;
} Growth;

// Launches the searches from the first `count` of g->seeds.
typedef void Search(const Job *job, const Growth *g, cl_uint count);

Growth start_growth(Job *job);                    // start_mask(), and the window
size_t seed_batch(const Job *job, uint64_t room); // the seeds that fit, with `room` uints each
Points grow_clusters(Job *job, Growth g, Search *search); // given g's room, searches and batch
Points cluster_dilate(Job *job);

#endif
