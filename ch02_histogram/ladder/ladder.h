// The main line, which both commands share. A step is a kernel file and a Plan for its launches.
#ifndef LADDER_H
#define LADDER_H

#include "histogram.h"
#include "program.h"

// One command's work on one image.
typedef struct {
    Run *run;
    const Plan *plan;
    const Image *in;
    cl_uint formula;
    cl_uint length; // the pixels in `image`: all of them, or those of one strip
    size_t levels, group;
    Program *program;
    cl_mem image, counts, table, equalized, scratch;
} Job;

// The build options of a Plan are a format for the values of LEVELS, GROUP and LOCAL_BINS.
#define LEVELS_AND_GROUP "-DLEVELS=%zu -DGROUP=%zu"
#define WITH_LOCAL_BINS LEVELS_AND_GROUP " -DLOCAL_BINS=%zu"
typedef void Launch(const Job *job);
struct Plan {
    const char *options;
    size_t group;                     // work-items in a work-group
    Launch *count, *scan, *map;       // the host of each kernel
    size_t count_groups, map_groups;  // for each compute unit, in a coarsened step
    size_t (*scratch)(size_t levels); // the bytes that each work-item of `count` has to itself
};

// job.c: the two commands, with the variant that `run` names, and helpers for the launches.
void count_levels(Run *run, const Image *in, uint32_t *cumulative); // maxval + 1 entries
void equalize(Run *run, const Image *in, Formula formula, Image *out);
void launch(const Job *job, const char *kernel_name, size_t items, const Arg *args);
size_t coarse_items(const Job *job, size_t groups_per_unit);

// steps.c
extern const Step histogram_main_line[];
Launch count_coarse, count_private, scan_counts, map_coarse;

#endif
