// The steps, and which host runs them. `original` has no plan, since ../host.c spells it out.
#include "ladder.h"

#include "methods.h"

// clang-format off
static const Step kth_main_line[] = {
    {"original", "kth_1_original.cl", "the slides' median of medians: Kelem and Median in turn",
     .groups = {1, POWERS_OF_2}},
    {"partition", "kth_2_partition.cl", "stream compaction: all work-items split the list, and a scan tells each where to write",
     0, &(Plan){BY_PARTITION, {1, 256}}, .groups = {1, POWERS_OF_2}},
    {"radix", "kth_3_radix.cl", "radix selection: histograms find the answer's digits, and nothing is moved",
     0, &(Plan){BY_RADIX, {1, 256}}, .groups = {1, POWERS_OF_2, {1 << DIGIT_BITS}}},
    {"sample", "kth_4_sample.cl", "sampling: two bounds enclose the answer, so one pass leaves few values",
     0, &(Plan){BY_SAMPLE, {1, 256}}, .groups = {1, POWERS_OF_2, {1 << DIGIT_BITS}}},
    {"staged", "kth_5_staged.cl", "aggregated atomics: a work-group gathers what it keeps in local memory",
     ON_GPU, &(Plan){BY_SAMPLE, {64, 512}, .tiled = true}, .groups = {1, POWERS_OF_2, {1 << DIGIT_BITS}}},
    {"vectors", "kth_6_vectors.cl", "branchless SIMD: a vector of values at a time, with a bit for each that is kept",
     ON_CPU, &(Plan){BY_SAMPLE, {1, 1}}},
    {"buckets", "kth_7_buckets.cl", "many ranks share two passes, over buckets that a sample makes equally full",
     0, &(Plan){BY_BUCKETS, {1, 512}, .tiled = true}, .groups = {1, POWERS_OF_2, {1 << DIGIT_BITS}}},
    {0}};
const Ladder kth_ladder = {kth_main_line};
// clang-format on

static void select_by_plan(Run *run, const List *list, const Query *query, uint64_t *keys) {
    Job job;
    job_start(&job, run, list);
    int method = job.plan->method;
    Partition partition = method == BY_PARTITION ? partition_buffers(&job) : (Partition){0};
    cl_mem counts = method == BY_RADIX ? radix_counts(&job) : NULL;
    Sampling sampling = method == BY_SAMPLE ? sampling_buffers(&job) : (Sampling){0};
    Sharing *sharing = method == BY_BUCKETS ? sharing_start(&job, query->count) : NULL;

    run_phase(run, UPLOAD);
    upload(&job);

    // --repeat traces only its first run.
    for (job.trace = query->trace; run_again(run); job.trace = NULL) {
        if (sharing)
            share_passes(&job, sharing, query, keys);
        for (size_t i = 0; i < query->count && !sharing; i++) {
            cl_uint rank = query->ranks[i];
            Search search = method == BY_PARTITION ? partition_search(&job, &partition, rank)
                            : method == BY_RADIX   ? radix_search(&job, counts, rank)
                                                   : sample_search(&job, &sampling, rank);
            keys[i] = found_key(search);
        }
    }
    sharing_finish(sharing);
    job_finish(&job);
}

// The passes of `buckets` cost as much as some five searches for one rank.
const Step *fast_step(const Device *device, size_t ranks) {
    return ranks > 5 ? ladder_find(&kth_ladder, "buckets") : ladder_fast(&kth_ladder, device);
}

void select_keys(Run *run, const List *list, const Query *query, uint64_t *keys) {
    if (run->step) {
        (run->step->plan ? select_by_plan : select_original)(run, list, query, keys);
        return;
    }
    while (run_again(run))
        for (size_t i = 0; i < query->count; i++)
            keys[i] = select_reference(list, query->ranks[i]);
}
