// The sample that `buckets` and `neighbours` both start from.
#include "advanced.h"

Sampling either_sampling(Job *job) {
    build_for_tiles(job);
    return sampling_buffers(job, job->group == 1 ? runs_of(job, job->length) : tiles_of(job));
}
