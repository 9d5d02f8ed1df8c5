#include "advanced.h"

// clang-format off
static const Step kth_advanced[] = {
    {"vectors", "kth_6_vectors.cl", "branchless SIMD: a vector of values at a time, with a bit for each that is kept",
     ON_CPU, &(Plan){sample_host, {1, 1}}},
    {"buckets", "kth_7_buckets.cl", "many ranks share two passes, over buckets that a sample makes equally full",
     0, &(Plan){buckets_host, {1, 512}}, .groups = {1, POWERS_OF_2, {1 << DIGIT_BITS}}},
    {"neighbours", "kth_8_neighbours.cl", "two neighbouring ranks, such as a median's, share one search",
     0, &(Plan){neighbours_host, {1, 512}}, .groups = {1, POWERS_OF_2, {1 << DIGIT_BITS}}},
    {0}};
// clang-format on
const Ladder kth_ladder = {kth_main_line, kth_advanced};

// The passes of `buckets` cost as much as some five searches for one rank.
const Step *fast_step(const Device *device, const Query *query) {
    size_t searches = 0;
    for (size_t i = 0; i < query->count; i++, searches++)
        i += i + 1 < query->count && query->ranks[i + 1] == query->ranks[i] + 1;
    return searches > 5              ? ladder_find(&kth_ladder, "buckets")
           : searches < query->count ? ladder_find(&kth_ladder, "neighbours")
                                     : ladder_fast(&kth_ladder, device);
}
