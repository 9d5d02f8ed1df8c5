// The host of `frontier`.
#include "methods.h"

// A CPU's scratch takes the host's memory, so there it may not outgrow the image by much.
static size_t searches_for(const Job *job, uint64_t room) {
    const Device *device = job->run->device;
    size_t budget =
        device->is_cpu ? MAX(64 << 20, image_count(&job->figure->image) / 4 * 7) : 1 << 30;
    budget = MIN(budget, MIN(device->max_buffer, device->memory / 4));
    size_t wanted = MIN(device->units * (device->is_cpu ? 1 : 4), job->figure->seeds);
    return MAX(MIN(wanted, budget / (room * sizeof(cl_uint))), 1);
}

static void launch_frontiers(const Job *job, const Growth *g, cl_uint count) {
    launch(job, "search", MIN(g->searches, count) * job->group, 1,
           ARGS(MASK(&job->mask), ARG(g->seeds), ARG(count), ARG(g->sizes), ARG(g->size_count),
                ARG(g->scratch), ARG(g->room), ARG(g->reached)));
}

static Points frontier(Job *job) {
    // Up to these measured sizes, visiting the whole window costs less than keeping a frontier.
    Sizes sizes = possible_sizes(job, cluster_sizes);
    if (sizes.at[sizes.count - 1] <= (job->run->device->is_cpu ? 33 : 257))
        return cluster_dilate(job);
    Growth g = start_growth(job);
    g.room = (cl_ulong)6 * (divide_up(g.width, 32) + 1) * g.height;
    g.searches = searches_for(job, g.room);
    g.batch = seed_batch(job, 0);
    return grow_clusters(job, g, launch_frontiers);
}

// clang-format off
static const Step cluster_advanced[] = {
    {"frontier", "cluster_3_frontier.cl", "a work-efficient search: only the words that have just gained bits are spread",
     ON_CPU | ON_GPU, &(Plan){frontier, BITS, {1, 256}}, .groups = {1, POWERS_OF_2}},
    {0}};
const Ladder cluster_ladder = {cluster_main_line, cluster_advanced};
