// The hosts and the main line of cluster growing.
#include "ladder.h"

#include <stdlib.h>

Growth start_growth(Job *job) {
    start_mask(job);
    Sizes sizes = possible_sizes(job, cluster_sizes);
    size_t largest = sizes.at[sizes.count - 1];
    Growth g = {MIN(largest, job->mask.width), MIN(largest, job->mask.height),
                .size_count = sizes.count, .sizes = new_buffer(job, sizeof sizes.at)};
    write_buffer(job, g.sizes, sizeof sizes.at, sizes.at);
    return g;
}

// A batch takes at most 64 MiB, and one buffer.
size_t seed_batch(const Job *job, uint64_t room) {
    if (room > SIZE_MAX / 4)
        fail("a cluster of that size needs more memory than a 32-bit host has");
    size_t fitting = MIN(64 << 20, job->run->device->max_buffer) / (4 * MAX(room, MAX_GIVEN));
    return MIN(MAX(fitting, 1), job->figure->seeds);
}

// Walks row by row to the foreground pixel of that number. Returns its rank among the foreground
// of its row, and that row; the kernel `locate` finds its x.
static cl_uint2 find_seed(const Job *job, Walk *walk, uint64_t number) {
    while (walk->passed + job->rows[walk->at].count <= number)
        walk->passed += job->rows[walk->at++].count;
    return (cl_uint2){{number - walk->passed, walk->at}};
}

Points grow_clusters(Job *job, Growth g, Search *search) {
    cl_uint2 *seeds = allocate(g.batch, sizeof *seeds);
    cl_uint *reached = allocate(g.batch * g.size_count, sizeof *reached);
    g.seeds = new_buffer(job, g.batch * sizeof *seeds);
    g.reached = new_buffer(job, g.batch * g.size_count * sizeof *reached);
    g.scratch = new_buffer(job, g.searches * g.room * sizeof(cl_uint));
    Points points = {0};
    while (survey_again(job, cluster_sizes, &points)) {
        uint64_t total = MIN(job->figure->seeds, points.foreground);
        Walk walk = {0};
        for (uint64_t first = 0; first < total; first += g.batch) {
            cl_uint count = MIN(g.batch, total - first);
            for (size_t i = 0; i < count; i++) { // the seeds lie evenly in raster order
                uint64_t number = (2 * (first + i) + 1) * points.foreground / (2 * total);
                seeds[i] = (job->narrow ? transposed_seed : find_seed)(job, &walk, number);
            }
            write_buffer(job, g.seeds, count * sizeof *seeds, seeds);
            if (!job->narrow) // whose seeds have their x already
                launch(job, "locate", count, 1,
                       ARGS(ARG(job->mask.cells), ARG(job->mask.width), ARG(g.seeds), ARG(count)));
            search(job, &g, count);
            read_buffer(job, g.reached, (size_t)count * g.size_count * sizeof *reached, reached);
            for (size_t seed = 0; seed < count; seed++)
                for (size_t i = 0; i < g.size_count; i++)
                    points.measures[i] += reached[seed * g.size_count + i];
        }
        for (size_t i = 0; i < g.size_count; i++)
            points.measures[i] /= (double)total;
    }
    free(seeds);
    free(reached);
    return points;
}

static void launch_queues(const Job *job, const Growth *g, cl_uint count) {
    launch(job, "grow", count, 1,
           ARGS(MASK(&job->mask), ARG(g->seeds), ARG(count), ARG(g->sizes), ARG(g->size_count),
                ARG(g->scratch), ARG(g->room), ARG(g->reached)));
}

// A work-item for each seed, with a queue and a mark for each pixel of the window.
static Points cluster_original(Job *job) {
    Growth g = start_growth(job);
    g.room = (cl_ulong)2 * g.width * g.height;
    g.searches = g.batch = seed_batch(job, g.room);
    return grow_clusters(job, g, launch_queues);
}

static void launch_dilation(const Job *job, const Growth *g, cl_uint count) {
    launch(job, "grow", count * job->group, 1,
           ARGS(MASK(&job->mask), ARG(g->seeds), ARG(g->sizes), ARG(g->size_count), ARG(g->scratch),
                ARG(g->room), ARG(g->reached)));
}

// A work-group for each seed, with two bitmaps of the window, whose rows may start inside a word.
Points cluster_dilate(Job *job) {
    Growth g = start_growth(job);
    g.room = (cl_ulong)2 * (divide_up(g.width, 32) + 1) * g.height;
    g.searches = g.batch = seed_batch(job, g.room);
    return grow_clusters(job, g, launch_dilation);
}

// clang-format off
const Step cluster_main_line[] = {
    {"original", "cluster_1_original.cl", "one work-item a seed searches with a queue",
     0, &(Plan){cluster_original, BYTES, {1, 32}}, .groups = {1, ANY_SIZE}},
    {"dilate", "cluster_2_dilate.cl", "dilation: a work-group grows each seed 32 pixels at a time, with shifts",
     0, &(Plan){cluster_dilate, BITS, {1, 128}}, .groups = {1, POWERS_OF_2}},
    {0}};
