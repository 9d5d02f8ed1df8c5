// The steps. `original` has no plan, since ../host.c spells out its launches.
#include "ladder.h"

#include "steps.h"

// clang-format off
static const Step histogram_main_line[] = {
    {"original", "histogram_1_original.cl", "one work-item a grey level, as in the slides",
     .groups = {1, POWERS_OF_2, {256}}},
    {"atomics", "histogram_2_atomics.cl", "atomic operations: a work-item for each pixel adds to a global count",
     0, &(Plan){.group = 256}, .groups = {1, POWERS_OF_2}},
    {"scan", "histogram_3_scan.cl", "a work-group makes the counts cumulative with a parallel prefix sum",
     0, &(Plan){.group = 256}, .groups = {1, POWERS_OF_2}},
    {"coarsened", "histogram_4_coarsened.cl", "thread coarsening: few work-items, each with a grid-stride loop",
     0, &(Plan){.group = 256, .groups_per_unit = {8, 8}}, .groups = {1, POWERS_OF_2}},
    {"local", "histogram_5_local.cl", "privatization: a histogram for each work-group, in local memory",
     0, &(Plan){.group = 256, .groups_per_unit = {8, 8}}, .groups = {1, POWERS_OF_2}},
    {"wide", "histogram_6_wide.cl", "vector loads and stores of 16 bytes",
     0, &(Plan){.group = 512, .groups_per_unit = {4, 64}}, .groups = {1, POWERS_OF_2}},
    {"replicated", "histogram_7_replicated.cl", "no bank conflicts: a copy of each bin in every bank of local memory",
     ON_GPU, &(Plan){.group = 512, .groups_per_unit = {4, 64}}, .groups = {1, POWERS_OF_2}},
    {"private", "histogram_8_private.cl", "privatization: each work-item counts in tables of its own, without atomics",
     0, &(Plan){.group = 1, .groups_per_unit = {4, 4}, .scratch = {16, 0}}},
    {"pairs", "histogram_9_pairs.cl", "fewer stores: an increment counts two pixels, and a store writes four",
     0, &(Plan){.group = 1, .groups_per_unit = {4, 128}, .scratch = {4, 65536}}},
    {"shuffles", "histogram_10_shuffles.cl", "the table is kept in vector registers, and byte shuffles look up 32 pixels at once",
     ON_CPU, &(Plan){.group = 1, .groups_per_unit = {4, 32}, .scratch = {4, 65536}}},
    {0}};
const Ladder histogram_ladder = {histogram_main_line};
// clang-format on
