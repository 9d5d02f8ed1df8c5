// Cluster growing on the device: the order in which the kernels run.
#include "methods.h"
#include "narrow.h"

#include <stdlib.h>

typedef struct {
    Sizes sizes;
    size_t batch;         // seeds in one launch
    size_t searchers;     // the work-groups of `frontier` that share them, or 0
    cl_ulong room;        // uints of scratch for each seed, or for each of those
    uint32_t (*seeds)[2]; // as next_seeds() lists them
    cl_uint *reached;
    cl_mem device_sizes, device_seeds, device_reached, scratch;
} Growth;

// Up to this size, visiting the whole window costs less than keeping a frontier. It is measured.
static size_t largest_dilated(const Device *device) {
    return device->is_cpu ? 33 : 257;
}

// A CPU's scratch takes the host's memory, so there it may not outgrow the image by much.
static size_t searchers_for(const Job *job, uint64_t room) {
    const Device *device = job->run->device;
    size_t budget =
        device->is_cpu ? MAX(64 << 20, image_count(&job->figure->image) / 4 * 7) : 1 << 30;
    budget = MIN(budget, MIN(device->max_buffer, device->memory / 4));
    size_t wanted = MIN(device->units * (device->is_cpu ? 1 : 4), job->figure->seeds);
    return MAX(MIN(wanted, budget / (room * sizeof(cl_uint))), 1);
}

static Growth growth_start(Job *job) {
    // A cluster stays inside a window of the largest size round its seed.
    Growth g = {.sizes = cluster_sizes(job->figure)};
    size_t largest = g.sizes.at[g.sizes.count - 1];
    size_t width = MIN(largest, job->mask.width), height = MIN(largest, job->mask.height);
    g.room = job->plan->packed ? 2 * (divide_up(width, 32) + 1) * height : 2 * width * height;
    if (job->plan->frontier && largest > largest_dilated(job->run->device)) {
        g.room *= 3;
        g.searchers = searchers_for(job, g.room);
    }
    g.batch = seed_batch(job->figure, g.searchers ? 0 : g.room, job->run->device->max_buffer);

    g.seeds = allocate(g.batch, sizeof *g.seeds);
    g.reached = allocate(g.batch * g.sizes.count, sizeof *g.reached);
    g.device_sizes = new_buffer(job, sizeof g.sizes.at);
    g.device_seeds = new_buffer(job, g.batch * sizeof *g.seeds);
    g.device_reached = new_buffer(job, g.batch * g.sizes.count * sizeof *g.reached);
    g.scratch = new_buffer(job, (g.searchers ? g.searchers : g.batch) * g.room * sizeof(cl_uint));
    write_buffer(job, g.device_sizes, sizeof g.sizes.at, g.sizes.at);
    return g;
}

// Grows the first `seeds` of g->seeds, and adds what they reach to `totals`.
static void grow(const Job *job, const Growth *g, cl_uint seeds, double *totals) {
    const Mask *mask = &job->mask;
    cl_uint count = g->sizes.count;
    write_buffer(job, g->device_seeds, seeds * sizeof *g->seeds, g->seeds);
    if (!job->narrow) // whose seeds have their places already
        launch(job, "locate", seeds, 1,
               ARGS(ARG(mask->cells), ARG(mask->width), ARG(g->device_seeds), ARG(seeds)));
    size_t groups = g->searchers ? MIN(g->searchers, seeds) : seeds;
    launch(job, g->searchers ? "search" : "grow", job->plan->packed ? groups * job->group : seeds,
           1,
           ARGS(ARG(mask->cells), ARG(mask->width), ARG(mask->height), ARG(g->device_seeds),
                ARG(seeds), ARG(g->device_sizes), ARG(count), ARG(g->scratch), ARG(g->room),
                ARG(g->device_reached)));
    read_buffer(job, g->device_reached, (size_t)seeds * count * sizeof *g->reached, g->reached);
    for (size_t seed = 0; seed < seeds; seed++)
        for (size_t i = 0; i < count; i++)
            totals[i] += g->reached[seed * count + i];
}

Points cluster_by_plan(Job *job) {
    survey_start(job);
    Growth g = growth_start(job);
    Points points = {0};
    while (run_again(job->run)) {
        uint64_t foreground = survey(job).count, seeds = MIN(job->figure->seeds, foreground);
        if (seeds == 0)
            continue;
        points = (Points){foreground, g.sizes};
        Seeds left = {job->rows, foreground, seeds};
        while (left.next < seeds) {
            size_t count = job->narrow ? transposed_seeds(job->narrow, &left, g.batch, g.seeds)
                                       : next_seeds(&left, g.batch, g.seeds);
            grow(job, &g, count, points.measures);
        }
        for (size_t i = 0; i < g.sizes.count; i++)
            points.measures[i] /= (double)seeds;
    }
    free(g.seeds);
    free(g.reached);
    return points;
}
