// The steps that tune `private` for a CPU and `replicated` for a GPU. They have the same launches.
#include "advanced.h"

// A histogram, and a byte for each pair of 8-bit pixels.
static size_t histogram_and_pairs(size_t levels) {
    return levels * sizeof(cl_uint) + 65536;
}

// clang-format off
static const Step histogram_advanced[] = {
    {"pairs", "histogram_9_pairs.cl", "fewer stores: an increment counts two pixels, and a store writes four",
     0, &(Plan){LEVELS_AND_GROUP, 1, count_private, scan_counts, map_coarse, 4, 128, histogram_and_pairs}},
    {"shuffles", "histogram_10_shuffles.cl", "the table is kept in vector registers, and byte shuffles look up 32 pixels at once",
     ON_CPU, &(Plan){LEVELS_AND_GROUP, 1, count_private, scan_counts, map_coarse, 4, 32, histogram_and_pairs}},
    {"narrow", "histogram_11_narrow.cl", "narrow counters: four in a word, so that a 16-bit image takes two passes and not eight",
     ON_GPU, &(Plan){WITH_LOCAL_BINS, 512, count_coarse, scan_counts, map_coarse, 4, 64}, {1, POWERS_OF_2}},
    {0}};
// clang-format on
const Ladder histogram_ladder = {histogram_main_line, histogram_advanced};
