// A list on the device, and the OpenCL calls of the steps after `original`. A search keeps its
// state on the device, so the host can queue many kernels without waiting for any of them.
#ifndef JOB_H
#define JOB_H

#include "kth.h"
#include "program.h"

struct Plan {
    enum { BY_PARTITION, BY_RADIX, BY_SAMPLE, BY_BUCKETS } method;
    size_t group[2]; // GROUP, on a CPU and on a GPU
    bool tiled;      // `sift` has a work-group for each tile, unless `buckets` runs on single items
};

typedef struct {
    const Plan *plan;
    const Device *device;
    const List *list;
    FILE *trace; // or NULL
    Program *program;
    size_t group;
    cl_uint length; // of the list
    cl_mem values, search;
    cl_mem buffers[16]; // all that job_finish() releases
    size_t buffer_count;
} Job;

void job_start(Job *job, Run *run, const List *list); // builds the step
void upload(const Job *job);
void job_finish(const Job *job);

cl_mem new_buffer(Job *job, size_t bytes);
void read_buffer(const Job *job, cl_mem buffer, size_t bytes, void *to);
size_t bytes_of(const Job *job, size_t values);

// A kernel runs as so many work-groups of GROUP items, or as ONE_ITEM.
enum { ONE_ITEM = 0 };
void launch(const Job *job, const char *name, size_t groups, const Arg *args);
// A few work-groups for each compute unit, if the list has a worthwhile run for each.
size_t runs_of(const Job *job, size_t length);

Search begin_search(const Job *job, cl_uint rank); // in the whole list
Search read_search(const Job *job);
uint64_t found_key(Search search); // exits if it has none

#endif
