// A cube on its way through the device.
#ifndef JOB_H
#define JOB_H

#include "device.h"
#include "hyperspectral.h"

#include "kernels/strip.h"

typedef struct Job Job;

// What a work buffer holds for each pixel: a number, or one for each band, place or partner.
typedef enum { UNUSED, ONE, BANDS, PLACES, PARTNERS } Each;
enum { WORK_BUFFERS = 3 };

struct Plan {
    void (*launches)(Job *job); // of one strip and one batch of iterations
    size_t group[2];            // GROUP_WIDTH, GROUP_HEIGHT
    size_t item[2];             // ITEM_WIDTH, ITEM_HEIGHT
    Each work[WORK_BUFFERS];
    bool host_counts;      // `launches` leaves the votes in job->counted, and not on the device
    void (*fit)(Job *job); // changes job->item to suit the window or the device, or is NULL
    size_t depth;          // strip.bands must be a multiple of this, as well as of 8
    size_t per_unit;       // PPI: the work-groups that each compute unit should get
    bool all_skewers;      // PPI: one work-item goes through them all
};

struct Job {
    Run *run;
    const Cube *source;
    Settings settings; // a window of 1 means none
    bool by_angle;     // only a spectrum's direction matters, and not its length
    // From here on, job_start() and next_strip() fill in.
    const Plan *plan;
    Device *device;
    Program *program;
    size_t group[2]; // the plan's, or smaller if the device demands it
    size_t item[2];
    size_t room; // the pixels that the buffers hold
    Strip strip;
    int exponent; // the strip's values are the cube's, times 2 to this power
    cl_mem cube, valid, votes, work[WORK_BUFFERS];
    float *values; // the host's side of those: `cube`, `valid` and `votes`
    uint8_t *flags;
    uint32_t *counted;
    cl_uint first, count;  // the batch of iterations
    cl_mem skewers, parts; // PPI's
    size_t most_parts;
};

static inline size_t strip_pixels(const Job *job) {
    return (size_t)job->strip.lines * job->strip.samples;
}

static inline size_t strip_windows(const Job *job) {
    return job->strip.end - job->strip.begin;
}

// job.c: the OpenCL calls
void job_start(Job *job);
void job_finish(Job *job);

// AVX-512 has twice the registers, of twice the width, and needs a larger block to fill them.
bool has_wide_vectors(const Job *job);

cl_mem new_buffer(const Job *job, size_t bytes, void *host);
void clear_buffer(const Job *job, cl_mem buffer, size_t bytes);
void read_buffer(const Job *job, cl_mem buffer, size_t bytes, void *to);
// For an array that new_buffer() was given: call these before and after the host writes to it.
void begin_upload(const Job *job, cl_mem buffer, size_t bytes);
void end_upload(const Job *job, cl_mem buffer, size_t bytes, void *host);

// The strip comes before `args`. launch_plan() has the plan's work-groups, and launch() is for any
// other kernel.
void launch(const Job *job, const char *name, size_t items, const Arg *args);
void launch_plan(const Job *job, const char *name, const size_t items[3], const Arg *args);

// strips.c
size_t numbers_each(const Job *job, Each each);
size_t bytes_each(const Job *job, Each each);
size_t strip_room(const Job *job);
bool next_strip(Job *job);                 // uploads it; false after the last
bool next_batch(Job *job, size_t at_most); // of the strip's iterations; false after the last

// windows.c: a whole job of KPPI or AMEE
enum { WINDOW_BATCH = 128 }; // the most iterations of one launch
void vote_in_windows(Job *job, uint32_t *votes);
// Each of the `count` pixels listed gets a vote in job->counted, or as many as `tallies` says.
void count_on_host(Job *job, cl_mem pixels, cl_mem tallies, size_t count);

#endif
