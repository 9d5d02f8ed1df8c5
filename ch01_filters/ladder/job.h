// What the hosts of the steps share. These are the calls of ../host.c, with a stopwatch.
#ifndef JOB_H
#define JOB_H

#include "filters.h"
#include "program.h"

typedef enum { GAUSS, SOBEL, BITPLANE } Filter;

// One filter on one image.
typedef struct {
    Run *run;
    Filter filter;
    cl_uint bit; // bitplane's
    Image in, out;
    const Plan *plan;
    cl_mem image, result,
        partial; // `in` and `out` on the device, and what lies between two kernels
    Program *program;
    size_t item[2], group[2]; // the plan's, unless the device or --group needs others
} Job;

// The image is cut into blocks, one for each work-item, and those are gathered into work-groups.
struct Plan {
    Program *(*build)(Job *job);    // compiles the step's file, with the macros that it reads
    void (*launch)(const Job *job); // puts its kernels in the queue
    size_t item[2];                 // the width and height of a work-item's block
    size_t group[2];                // the work-items of a work-group
    bool has_partial;               // it needs that buffer, which has twice the image's bytes
};

extern const Step gauss_main_line[], sobel_main_line[], bitplane_main_line[];

void build_step(Job *job);
// Given `host`, the buffer is that array and not a copy.
cl_mem new_buffer(const Device *device, cl_mem_flags flags, size_t bytes, void *host);
// Sets the kernel's arguments, and the range that covers the image.
void prepare_launch(const Job *job, cl_kernel kernel, const Arg *args, size_t range[2]);
void launch(const Job *job, const char *name, const Arg *args);
void filter_on_device(Job *job); // build, upload, launch, download and release

#endif
