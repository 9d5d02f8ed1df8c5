// Filters one file into another, through the step `streamed`.
#ifndef FILES_H
#define FILES_H

#include "filters.h"

// `bit` is bitplane's, or NULL. `trace` may be NULL. It reads `in` up to the end of its pixels.
void stream_file(Run *run, const uint32_t *bit, const PgmInput *in, const char *path, FILE *trace);

#endif
