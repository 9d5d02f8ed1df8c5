// What the steps of all the methods do alike: bring the image to the device, in strips if need
// be, binarise it into a mask, and survey the mask's rows.
#ifndef JOB_H
#define JOB_H

#include "fractal.h"
#include "program.h"

struct Plan {
    bool packed;      // the mask has a bit a pixel (bits.h), not a byte (bytes.h)
    bool cooperative; // box: a work-group takes a row of small boxes, or one large box
    bool pyramid;     // box: each size is counted from the mask of a smaller one
    bool boards;      // box: powers of 2 are counted straight from the image
    bool tiles;       // box: and in one launch, from a copy with aligned rows
    bool frontier;    // cluster: only the words that have just changed are spread
    bool runs;        // sliding: a work-item takes a run of adjacent words
    size_t group[2];  // work-items in a work-group, on a CPU and on a GPU: GROUP
};

typedef struct {
    cl_mem cells;
    cl_uint width, height; // in pixels, or in boxes for the masks of a pyramid
} Mask;

typedef struct {
    const Plan *plan;
    Run *run;
    const Figure *figure;
    const Figure *narrow; // NULL, unless `figure` is this one transposed: see narrow.h
    Figure turned;
    Program *program;
    size_t group;
    cl_mem image;       // `strip` rows of it: all, unless the device's buffers are too small
    cl_uint pitch;      // pixels from one row's start to the next, on the device
    cl_uint strip, top; // `top` is the first row that is there now
    Mask mask;
    cl_mem device_rows;
    Row *rows;
    cl_mem pinned;
    void *mapped;
    cl_mem buffers[MAX_SIZES + 8]; // all that job_finish() releases
    size_t buffer_count;
} Job;

void job_start(Job *job, Run *run, const Figure *figure); // builds the step and uploads the image
void job_finish(Job *job);

cl_mem new_buffer(Job *job, size_t bytes);
void *pinned_array(Job *job, size_t bytes); // one a job. A GPU downloads into it without a copy
Mask new_mask(Job *job, cl_uint width, cl_uint height);
size_t mask_columns(const Job *job, cl_uint width); // bytes or words in a row

void write_buffer(const Job *job, cl_mem buffer, size_t bytes, const void *from);
void read_buffer(const Job *job, cl_mem buffer, size_t bytes, void *to);
void clear_buffer(const Job *job, cl_mem buffer, size_t bytes);
void launch(const Job *job, const char *name, size_t columns, size_t rows, const Arg *args);

// Called while computing. Brings the strip from row `top` to the device, and returns its height.
cl_uint need_strip(Job *job, cl_uint top);

void survey_start(Job *job); // makes job->mask and job->rows
Survey survey(Job *job);     // fills them

#endif
