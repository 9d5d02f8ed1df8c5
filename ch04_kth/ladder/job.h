// One query on one list, and the OpenCL calls that the steps' hosts share.
#ifndef JOB_H
#define JOB_H

#include "program.h"
#include "values.h"

#include <stdio.h>

// What to find. A rank counts from 0, so it is K - 1.
typedef struct {
    size_t count;
    const uint32_t *ranks;
    uint32_t units; // the slides' Q, or 0 for the square root of the list's length
    FILE *trace;    // where a step tells of its rounds, or NULL
} Query;

// The variant that `run` names finds the key of each rank.
void select_keys(Run *run, const List *list, const Query *query, uint64_t *keys);

typedef struct {
    Run *run;
    const Device *device;
    const List *list;
    cl_uint length; // of the list
    Query query;
    uint64_t *keys; // the answers
    size_t group;
    Program *program;
    cl_mem values, search;
    cl_mem buffers[16]; // all that select_keys() releases
    size_t buffer_count, runs;
} Job;

// A step's host builds its kernels, makes its buffers, uploads the list, and then finds the keys.
struct Plan {
    void (*host)(Job *job);
    size_t group[2]; // work-items in a work-group, on a CPU and on a GPU
};

// Builds the step with the macros of kernels/include/keys.h, and makes the buffer `search`.
// OPTION(NAME) hands a macro of the host on to the kernels.
void build_for_keys(Job *job, const char *options);
#define QUOTED(text) #text
#define OPTION(macro) " -D" #macro "=" QUOTED(macro)

size_t bytes_of(const Job *job, size_t values);
cl_mem new_buffer(Job *job, size_t bytes);
void upload(Job *job); // the list, to the buffer `values`
void clear_buffer(const Job *job, cl_mem buffer, size_t bytes);
void write_buffer(const Job *job, cl_mem buffer, size_t bytes, const void *from);
void read_buffer(const Job *job, cl_mem buffer, size_t bytes, void *to);

bool job_again(Job *job); // as run_again(), but only the first run is traced

// A kernel runs as so many work-groups, or as ONE_ITEM.
enum { ONE_ITEM = 0 };
void launch(const Job *job, const char *name, size_t groups, const Arg *args);
// A few work-groups for each compute unit, if the list has a worthwhile run for each.
size_t runs_of(const Job *job, size_t length);

// The state of a search, which kernels/include/keys.h explains. It stays on the device, so the host
// can queue many kernels without waiting for any of them.
typedef struct {
    uint64_t low, high, pivot;
    uint32_t length, rank;
} Search;

static inline Search whole_list(const Job *job, cl_uint rank) {
    return (Search){0, last_key(job->list->type), 0, job->length, rank};
}

static inline bool is_found(Search search) {
    return search.low == search.high;
}

Search read_search(const Job *job);
uint64_t found_key(Search search); // exits if it has none
// A wrong kernel must not keep the host in its loop for ever. These are the list's lengths.
void require_progress(bool found, size_t before, size_t after);

#endif
