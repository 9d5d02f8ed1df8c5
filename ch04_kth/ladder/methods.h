// The launches of the steps after `original`. Each method first makes its own buffers, and then
// finds one rank after another.
#ifndef METHODS_H
#define METHODS_H

#include "job.h"

// partition.c
typedef struct {
    cl_mem lists[2]; // the values that are left go back and forth between these
    cl_mem of_items, of_groups;
} Partition;
Partition partition_buffers(Job *job);
Search partition_search(const Job *job, const Partition *p, cl_uint rank);

// radix.c
cl_mem radix_counts(Job *job);
Search radix_search(const Job *job, cl_mem counts, cl_uint rank);
// Queues the passes that end the search in a list of about `length` values.
void radix_passes(const Job *job, cl_mem counts, cl_mem list, size_t length);

// sample.c
typedef struct {
    cl_uint size, room; // values in `sample` and in `kept`
    cl_mem sample, bounds, tally, kept, counts;
} Sampling;
Sampling sampling_buffers(Job *job);
Search sample_search(const Job *job, const Sampling *s, cl_uint rank);

// buckets.c, which finds all the ranks at once
typedef struct Sharing Sharing;
Sharing *sharing_start(Job *job, size_t ranks);
void share_passes(const Job *job, Sharing *s, const Query *query, uint64_t *keys);
void sharing_finish(Sharing *s); // which may be NULL

#endif
