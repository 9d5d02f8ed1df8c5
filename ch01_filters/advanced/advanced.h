// The three whole ladders, and the hosts of their advanced steps.
#ifndef ADVANCED_H
#define ADVANCED_H

#include "job.h"

// blocks.c: the steps whose kernels take a `pitch`
extern const Ladder gauss_ladder, sobel_ladder, bitplane_ladder;
cl_uint row_pitch(const Job *job); // the pixels from one row's start to the next, on the device
cl_kernel prepare_blocks(const Job *job, size_t range[2]);
// These copy the job's images, and wait for that unless they are given an event to fill.
void upload_rows(const Job *job, cl_command_queue queue, cl_event *done);
void download_rows(const Job *job, cl_command_queue queue, const cl_event *after, cl_event *done);
void filter_padded(Job *job); // filter_on_device(), where the pitch is not the width

// stream.c: the step `streamed`, which never holds more than a few strips of the image
typedef struct {
    PgmInput *in; // if NULL, the rows come from the job's `in` and go to its `out`
    FILE *out;
    FILE *trace; // gets a line of CSV for each stage of each strip, or is NULL
} Files;
int filter_stream(Job job, Files files); // returns 0, or the errno of the first write that failed
bool streaming_pays(const Image *shape);

// `count` rows of the image from `top` on, or as many as it has. They are not copied.
static inline Image rows_of(const Image *image, size_t top, size_t count) {
    char *first = (char *)image->pixels + top * image->width * pixel_size(image);
    return (Image){image->width, MIN(count, image->height - top), image->maxval, first};
}

// strips.c: the variant that `run` names, which must be of the filter's ladder
static inline bool is_narrow(const Image *image) {
    return image->width < 32 && image->height >= 1024;
}

void apply_filter(Run *run, Filter filter, uint32_t bit, const Image *in, Image *out);

#endif
