// The host of the step `streamed`, which never holds more than a few strips of the image.
#ifndef STREAM_H
#define STREAM_H

#include "filters.h"

// Where the rows come from and where they go, from the top down. `write` runs in a thread of its
// own, and returns 0 or an errno.
typedef struct {
    Image shape; // without pixels
    void (*read)(void *context, Image rows, uint32_t top);
    int (*write)(void *context, Image rows, uint32_t top);
    void *context;
    bool is_memory; // the two are copies, whose time counts as part of the transfers
    FILE *trace;    // gets a line of CSV for each stage of each strip, or is NULL
} Stream;

// `bit` is bitplane's, or NULL. Returns 0, or the first errno of `write`.
int filter_stream(Run *run, const uint32_t *bit, const Stream *stream);

bool streaming_pays(const Image *shape);

#endif
