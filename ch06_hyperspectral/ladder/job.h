// What the host of every step uses. A job is one step's work on one cube, strip after strip.
#ifndef JOB_H
#define JOB_H

#include "strips.h"

typedef struct Job Job;

struct Plan {
    void (*host)(Job *job);
    const char *macros; // those of kernels/include/strip.h that the step's kernels read
    size_t group[2];    // GROUP_WIDTH, GROUP_HEIGHT, unless the device demands smaller ones
    size_t item[2];     // ITEM_WIDTH, ITEM_HEIGHT, unless the host fits them to the device
    size_t depth;       // PPI: strip.bands must be a multiple of this, as well as of 8
    size_t per_unit;    // PPI: the work-groups that each compute unit should get
};

struct Job {
    Run *run;
    const Device *device;
    const Cube *source;
    Settings settings; // with a window of 1 for none
    uint32_t *votes;   // the result, for the whole cube
    size_t item[2];
    // If not NULL, this scales each spectrum as it is read. Otherwise all are scaled alike.
    void (*scale)(Job *job, float *spectrum, size_t pixel);
    bool reads_again; // in each of many passes, so the reading counts as part of the upload

    // Set by job_start()
    Program *program;
    size_t group[2];
    Strips strips;
    size_t room; // the most pixels of a strip
    struct Loader *loader;
    uint32_t *strip_votes;
    cl_mem buffers[12]; // those of new_buffer()
    size_t buffer_count;

    // Set by next_strip() and next_batch()
    Strip strip;
    cl_uint pixels, windows; // of the strip
    int exponent;            // its values are the cube's, times 2 to this power
    cl_mem cube, valid;
    cl_uint first, count; // the iterations of the batch
};

// load.c: the course of a job
Job job_of(Run *run, const Cube *cube, Settings settings, uint32_t *votes);
// Builds the step, with `options` beside the plan's macros, and chooses the size of the strips.
void job_start(Job *job, Needs needs, const char *options);
bool next_strip(Job *job); // brings it to the device; false after the last
// Moves on through the iterations, and after their last to the next strip.
bool next_batch(Job *job, size_t at_most);
void job_finish(Job *job);
float divide_by_largest(float *spectrum, size_t bands); // returns that, or 0 for an invalid pixel

// job.c: the OpenCL calls
void job_build(Job *job, const char *options);
cl_mem new_buffer(Job *job, size_t numbers); // of 32 bits each; job_finish() releases it
// A buffer that kernels only read: a copy of `host`, or on a CPU that array itself (zero-copy).
// With NULL it is not filled. The caller releases it.
cl_mem upload(const Job *job, void *host, size_t bytes);
void clear_buffer(const Job *job, cl_mem buffer, size_t numbers);
void read_buffer(const Job *job, cl_mem buffer, size_t bytes, void *to);
// An array of pinned memory, and the buffer that it belongs to.
void *map_pinned(const Device *device, size_t bytes, cl_mem *buffer);
void release_pinned(const Device *device, cl_mem buffer, void *array);

// These two pass the strip before `args`. launch_plan() has the plan's work-groups, and launch() is
// for any other kernel.
void launch(const Job *job, const char *name, size_t items, const Arg *args);
void launch_plan(const Job *job, const char *name, const size_t items[3], const Arg *args);
// One work-item for each pixel of the strip. It passes their number before `args`.
void launch_pixels(const Job *job, const char *name, const Arg *args);

// A window votes within its strip, so a strip's votes are simply added to those of the whole cube.
// They come from the device's `counters`, or if that is NULL from tally().
void add_votes(const Job *job, cl_mem counters);
void tally(const Job *job, cl_int pixel, uint32_t votes); // in job->strip_votes

#endif
