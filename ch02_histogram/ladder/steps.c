// The steps of the main line, and their launches. kernels/include/levels.h explains the arguments.
#include "ladder.h"

// `original`, as in ../host.c: a work-item for each level, and then one for each pixel.
static void count_each_level(const Job *job) {
    launch(job, "count", job->levels, ARGS(ARG(job->image), ARG(job->length), ARG(job->counts)));
}

static void no_scan(const Job *job) {
    (void)job; // the counts are cumulative already
}

static void map_by_formula(const Job *job) {
    launch(job, "map", job->length,
           ARGS(ARG(job->image), ARG(job->equalized), ARG(job->length), ARG(job->counts),
                ARG(job->in->maxval), ARG(job->formula)));
}

// `atomics` and `scan`: a work-item for each pixel. Between the two, one work-group makes the
// table.
static void count_each_pixel(const Job *job) {
    launch(job, "count", job->length, ARGS(ARG(job->image), ARG(job->length), ARG(job->counts)));
}

void scan_counts(const Job *job) {
    launch(job, "scan", job->group,
           ARGS(ARG(job->counts), ARG(job->table), ARG(job->in->maxval), ARG(job->formula)));
}

static void map_each_pixel(const Job *job) {
    launch(job, "map", job->length,
           ARGS(ARG(job->image), ARG(job->equalized), ARG(job->length), ARG(job->table)));
}

// From `coarsened` on: a few work-groups for each compute unit, whose work-items loop.
void count_coarse(const Job *job) {
    launch(job, "count", coarse_items(job, job->plan->count_groups),
           ARGS(ARG(job->image), ARG(job->length), ARG(job->counts)));
}

void map_coarse(const Job *job) {
    launch(job, "map", coarse_items(job, job->plan->map_groups),
           ARGS(ARG(job->image), ARG(job->equalized), ARG(job->length), ARG(job->table)));
}

// `private`: each work-item also has its own part of a scratch buffer, for four histograms.
void count_private(const Job *job) {
    launch(job, "count", coarse_items(job, job->plan->count_groups),
           ARGS(ARG(job->image), ARG(job->length), ARG(job->counts), ARG(job->scratch)));
}

static size_t four_histograms(size_t levels) {
    return 4 * levels * sizeof(cl_uint);
}

// clang-format off
const Step histogram_main_line[] = {
    {"original", "histogram_1_original.cl", "one work-item a grey level, as in the slides",
     0, &(Plan){"-DLEVELS=%zu", 64, count_each_level, no_scan, map_by_formula}, {1, POWERS_OF_2, {256}}},
    {"atomics", "histogram_2_atomics.cl", "atomic operations: a work-item for each pixel adds to a global count",
     0, &(Plan){LEVELS_AND_GROUP, 256, count_each_pixel, scan_counts, map_each_pixel}, {1, POWERS_OF_2}},
    {"scan", "histogram_3_scan.cl", "a work-group makes the counts cumulative with a parallel prefix sum",
     0, &(Plan){LEVELS_AND_GROUP, 256, count_each_pixel, scan_counts, map_each_pixel}, {1, POWERS_OF_2}},
    {"coarsened", "histogram_4_coarsened.cl", "thread coarsening: few work-items, each with a grid-stride loop",
     0, &(Plan){LEVELS_AND_GROUP, 256, count_coarse, scan_counts, map_coarse, 8, 8}, {1, POWERS_OF_2}},
    {"local", "histogram_5_local.cl", "privatization: a histogram for each work-group, in local memory",
     0, &(Plan){WITH_LOCAL_BINS, 256, count_coarse, scan_counts, map_coarse, 8, 8}, {1, POWERS_OF_2}},
    {"wide", "histogram_6_wide.cl", "vector loads and stores of 16 bytes",
     0, &(Plan){WITH_LOCAL_BINS, 512, count_coarse, scan_counts, map_coarse, 4, 64}, {1, POWERS_OF_2}},
    {"replicated", "histogram_7_replicated.cl", "no bank conflicts: a copy of each bin in every bank of local memory",
     0, &(Plan){WITH_LOCAL_BINS, 512, count_coarse, scan_counts, map_coarse, 4, 64}, {1, POWERS_OF_2}},
    {"private", "histogram_8_private.cl", "privatization: each work-item counts in tables of its own, without atomics",
     0, &(Plan){LEVELS_AND_GROUP, 1, count_private, scan_counts, map_coarse, 4, 4, four_histograms}},
    {0}};
// clang-format on
