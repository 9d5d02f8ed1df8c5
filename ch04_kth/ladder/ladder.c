#include "ladder.h"

// clang-format off
const Step kth_main_line[] = {
    {"original", "kth_1_original.cl", "the slides' median of medians: Kelem and Median in turn",
     0, &(Plan){original_host, {1, 32}}, .groups = {1, POWERS_OF_2}},
    {"partition", "kth_2_partition.cl", "stream compaction: all work-items split the list, and a scan tells each where to write",
     0, &(Plan){partition_host, {1, 256}}, .groups = {1, POWERS_OF_2}},
    {"radix", "kth_3_radix.cl", "radix selection: histograms find the answer's digits, and nothing is moved",
     0, &(Plan){radix_host, {1, 256}}, .groups = {1, POWERS_OF_2, {1 << DIGIT_BITS}}},
    {"sample", "kth_4_sample.cl", "sampling: two bounds enclose the answer, so one pass leaves few values",
     0, &(Plan){sample_host, {1, 256}}, .groups = {1, POWERS_OF_2, {1 << DIGIT_BITS}}},
    {"staged", "kth_5_staged.cl", "aggregated atomics: a work-group gathers what it keeps in local memory",
     ON_GPU, &(Plan){staged_host, {64, 512}}, .groups = {1, POWERS_OF_2, {1 << DIGIT_BITS}}},
    {0}};
// clang-format on
