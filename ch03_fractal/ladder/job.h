// What the hosts of all the steps share: buffers and launches (job.c), the image and its mask on
// the device (mask.c), and the special case of a narrow image (narrow.c).
#ifndef JOB_H
#define JOB_H

#include "fractal.h"
#include "program.h"

typedef struct Job Job;

struct Plan {
    Points (*host)(Job *job);
    enum { BYTES, BITS } mask; // what a pixel takes in it: kernels/include/bytes.h or bits.h
    size_t group[2];           // work-items in a work-group, on a CPU and on a GPU
};

typedef struct {
    cl_mem cells;
    cl_uint width, height; // in pixels, or in boxes for the masks of a pyramid
} Mask;

// The first three arguments of most kernels.
#define MASK(mask) ARG((mask)->cells), ARG((mask)->width), ARG((mask)->height)

// One step's work on one figure.
struct Job {
    Run *run;
    const Figure *figure;
    bool packed;          // the mask is of BITS
    bool in_place;        // the kernels read the host's image, and not a copy
    const Figure *narrow; // NULL, unless `figure` is this one transposed
    Figure transposed;
    Program *program, *surveyor; // the step's kernels, and the program that has `survey`
    size_t group;
    cl_mem image;       // `strip` rows of it: all, unless the device's buffers are too small
    cl_uint pitch;      // pixels from one row's start to the next, on the device
    cl_uint strip, top; // `top` is the first row that is there now
    Mask mask;
    cl_mem device_rows;
    Row *rows;
    Survey all;
    cl_mem buffers[MAX_SIZES + 8]; // run_step() releases them
    size_t buffer_count;
};

Points run_step(Run *run, const Figure *figure); // calls the host that the step's Plan names
void build_step(Job *job);

cl_mem create_buffer(Job *job, cl_mem_flags flags, size_t bytes, void *host);
cl_mem new_buffer(Job *job, size_t bytes);
void write_buffer(const Job *job, cl_mem buffer, size_t bytes, const void *from);
void read_buffer(const Job *job, cl_mem buffer, size_t bytes, void *to);
void clear_buffer(const Job *job, cl_mem buffer, size_t bytes);

enum { COUNTS_BYTES = MAX_SIZES * sizeof(cl_uint) }; // of a buffer with a number for each size
void read_counts(const Job *job, cl_mem counts, Points *points); // into the measures

// Launches columns x rows work-items, in work-groups along a row. A `name` is a kernel of the step.
void launch_kernel(const Job *job, cl_kernel kernel, size_t columns, size_t rows, const Arg *args);
void launch(const Job *job, const char *name, size_t columns, size_t rows, const Arg *args);

void upload_image(Job *job);
// Called while computing. Brings the strip from row `top` to the device, and returns its height.
cl_uint need_strip(Job *job, cl_uint top);

void start_mask(Job *job); // builds the step, uploads the image, and makes room for job->mask
Mask new_mask(Job *job, cl_uint width, cl_uint height);
size_t mask_columns(const Job *job, cl_uint width);   // bytes or words in a row
Sizes possible_sizes(const Job *job, SizeRule *rule); // a figure's sizes are the first of these

// The timed loop, as run_again(). Each turn starts by filling job->mask, job->rows and job->all,
// and by choosing the sizes of `points`. Without any size there is no turn.
bool survey_again(Job *job, SizeRule *rule, Points *points);

// How far a walk through the foreground has come: `passed` pixels of it lie before `at`.
typedef struct {
    uint64_t at, passed;
} Walk;

bool is_narrow(const Image *image);
void transpose(Job *job);
void upload_transposed_mask(const Job *job);
cl_uint2 transposed_seed(const Job *job, Walk *walk, uint64_t number);

#endif
