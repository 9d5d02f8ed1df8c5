// The OpenCL calls of the steps after `original`, for one piece of a cube after another.
#ifndef JOB_H
#define JOB_H

#include "program.h"
#include "strips.h"

enum { WINDOW_BATCH = 128 }; // the most iterations in one launch of KPPI

// Which launches a step has: each method's file says what these stand for.
typedef enum {
    UNITS,
    FUSED,
    PAIRS,
    TILED,
    VECTORS,
    REGISTERS,
    SEPARABLE,
    TENSOR,
    SCALARS,
    LOCKSTEP
} Launches;

struct Plan {
    Launches launches;
    size_t group[2]; // GROUP_WIDTH, GROUP_HEIGHT
    size_t item[2];  // ITEM_WIDTH, ITEM_HEIGHT, unless the method fits them to the window or device
    size_t depth;    // PPI: strip.bands must be a multiple of this, as well as of 8
    size_t per_unit; // PPI: the work-groups that each compute unit should get
};

typedef struct {
    Run *run;
    const Device *device;
    Program *program;
    size_t group[2]; // the plan's, or smaller if the device demands it
    size_t item[2];
    Strip strip;
    cl_mem cube, valid;
    cl_mem buffers[12]; // the others that job_unload() releases
    size_t buffer_count;
} Job;

// Builds the step, with `options` beside the macros of kernels/include/strip.h.
Job job_start(Run *run, uint32_t window, size_t item_width, size_t item_height,
              const char *options);
void job_load(Job *job, const Strips *strips);
void job_unload(Job *job); // releases all the piece's buffers

cl_mem new_buffer(Job *job, size_t numbers); // of 32 bits each
// A copy of `host`, or on a CPU that array itself (zero-copy). The caller releases it.
cl_mem upload(const Job *job, void *host, size_t bytes);
void clear_votes(const Job *job, cl_mem counters);
void read_buffer(const Job *job, cl_mem buffer, size_t bytes, void *to);

// The strip comes before `args`. launch_plan() has the plan's work-groups, and launch() is for any
// other kernel.
void launch(const Job *job, const char *name, size_t items, const Arg *args);
void launch_plan(const Job *job, const char *name, const size_t items[3], const Arg *args);

#endif
