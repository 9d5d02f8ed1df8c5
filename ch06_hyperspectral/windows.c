// What the hosts of KPPI and AMEE share: a window votes within its strip, so the strips' votes are
// simply added up.
#include "job.h"

#include <stdlib.h>
#include <string.h>

static void *read_back(const Job *job, cl_mem buffer, size_t count) {
    void *numbers = allocate(count, sizeof(cl_int));
    read_buffer(job, buffer, count * sizeof(cl_int), numbers);
    return numbers;
}

// Two windows may pick one pixel, and the document had no atomics to settle that (section 5.3.3).
void count_on_host(Job *job, cl_mem pixels, cl_mem tallies, size_t count) {
    cl_int *picked = read_back(job, pixels, count);
    cl_uint *times = tallies ? read_back(job, tallies, count) : NULL;
    for (size_t i = 0; i < count; i++) {
        if (picked[i] == NO_PIXEL)
            continue;
        if ((size_t)picked[i] >= strip_pixels(job))
            fail("a window voted for pixel %d, which is outside the image", picked[i]);
        job->counted[picked[i]] += times ? times[i] : 1;
    }
    free(picked);
    free(times);
}

// Iterations that keep a compute unit busy for about a second, in whole vectors of 16.
static size_t batch_size(const Job *job) {
    size_t products = job->room * job->strip.bands * numbers_each(job, PLACES);
    size_t fit = ((size_t)1 << 36) * job->device->units / products;
    return MIN(round_up(fit + 1, 16), WINDOW_BATCH);
}

void vote_in_windows(Job *job, uint32_t *votes) {
    job_start(job);
    job->votes = new_buffer(job, job->room * sizeof *votes, NULL);
    job->counted = allocate(job->room, sizeof *votes);
    memset(votes, 0, cube_pixels(job->source) * sizeof *votes);
    while (next_strip(job)) {
        size_t bytes = strip_pixels(job) * sizeof *votes;
        while (next_batch(job, batch_size(job))) {
            while (run_again(job->run)) {
                if (job->plan->host_counts)
                    memset(job->counted, 0, bytes);
                else
                    clear_buffer(job, job->votes, bytes);
                job->plan->launches(job);
            }
            run_phase(job->run, DOWNLOAD);
            if (!job->plan->host_counts)
                read_buffer(job, job->votes, bytes, job->counted);
            for (size_t pixel = 0; pixel < strip_pixels(job); pixel++)
                votes[job->strip.origin + pixel] += job->counted[pixel];
        }
    }
    job_finish(job);
}
