// The main line: its steps, their hosts, and the parts of those that later steps build on.
#ifndef LADDER_H
#define LADDER_H

#include "job.h"

extern const Step kth_main_line[];

void original_host(Job *job);
void partition_host(Job *job);

// radix.c
#define DIGIT_BITS 11
void radix_host(Job *job);
cl_mem radix_counts(Job *job);
Search radix_search(const Job *job, cl_mem counts, cl_uint rank);
// Queues the passes that end the search in a list of about `length` values.
void radix_passes(const Job *job, cl_mem counts, cl_mem list, size_t length);

// sample.c
typedef struct {
    size_t sift_groups; // the work-groups of the kernel `sift`
    cl_uint size, room; // values in `sample` and in `kept`
    cl_mem sample, bounds, tally, kept, counts;
} Sampling;
void sample_host(Job *job);
void staged_host(Job *job);
void build_for_tiles(Job *job); // with work-groups whose tile fits in local memory
size_t tiles_of(const Job *job);
cl_uint sample_size(const Device *device, size_t length);
Sampling sampling_buffers(Job *job, size_t sift_groups);
enum { SHORT_LIST = 32768 }; // one work-group takes less time over so many than more launches would
void sift_and_search(const Job *job, const Sampling *s, cl_uint rank); // which may miss
Search sample_search(const Job *job, const Sampling *s, cl_uint rank);

#endif
