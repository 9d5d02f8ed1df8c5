// The steps of each filter. `original` has no plan, since ../host.c spells out its launches.
#include "ladder.h"

#include "steps.h"

// clang-format off
static const Step gauss_main_line[] = {
    {"original", "gauss_1_original.cl", "one work-item a pixel, as in the slides",
     .groups = {2}},
    {"tiled", "gauss_2_tiled.cl", "tiling: a work-group shares a tile and its halo in local memory",
     0, &(Plan){{"gauss"}, {1, 1}, {32, 8}}, .groups = {2}},
    {"separable", "gauss_3_separable.cl", "a separable filter: along the rows, then down the columns, with 6 loads in place of 9",
     0, &(Plan){{"gauss_rows", "gauss_columns"}, {1, 1}, {32, 8}}, .groups = {2}},
    {"vectors", "gauss_4_vectors.cl", "vector types and thread coarsening: 16 pixels at a time, down rows that are read once",
     0, &(Plan){{"gauss"}, {16, 4}, {64, 1}}, .groups = {2}},
    {"words", "gauss_5_words.cl", "aligned 16-byte loads, and SIMD within a register: two pixels in each 32-bit sum",
     ON_GPU, &(Plan){{"gauss"}, {16, 4}, {64, 2}, .in_bytes = true, .aligned = true}, .groups = {2}},
    {"lines", "gauss_6_lines.cl", "SIMD on a whole cache line, wherever it starts",
     ON_CPU, &(Plan){{"gauss"}, {64, 4}, {128, 1}, .in_bytes = true}, .groups = {2}},
    {"streamed", "gauss_7_streamed.cl", "a pipeline of pinned strips on three queues: reading, transfers, kernel and writing overlap",
     0, (Plan[]){{{"gauss"}, {64, 4}, {128, 1}, .in_bytes = true, .streams = true},
                 {{"gauss"}, {16, 4}, {64, 2}, .in_bytes = true, .aligned = true}}, .groups = {2}},
    {0}};
const Ladder gauss_ladder = {gauss_main_line};

static const Step sobel_main_line[] = {
    {"original", "sobel_1_original.cl", "one kernel stores Dx, a second adds Dy, as in the slides",
     .groups = {2}},
    {"fused", "sobel_2_fused.cl", "kernel fusion: one kernel, so Dx never goes to memory",
     0, &(Plan){{"sobel"}, {1, 1}, {32, 8}}, .groups = {2}},
    {"tiled", "sobel_3_tiled.cl", "tiling: a work-group shares a tile and its halo in local memory",
     0, &(Plan){{"sobel"}, {1, 1}, {32, 8}}, .groups = {2}},
    {"vectors", "sobel_4_vectors.cl", "vector types and thread coarsening: 16 pixels at a time, down rows that are read once",
     0, &(Plan){{"sobel"}, {16, 4}, {64, 1}}, .groups = {2}},
    {"words", "sobel_5_words.cl", "aligned 16-byte loads, and SIMD within a register: two pixels in each 32-bit sum",
     0, &(Plan){{"sobel"}, {16, 4}, {64, 2}, .in_bytes = true, .aligned = true}, .groups = {2}},
    {"lines", "sobel_6_lines.cl", "SIMD on a whole cache line, wherever it starts",
     ON_CPU, &(Plan){{"sobel"}, {64, 4}, {128, 1}, .in_bytes = true}, .groups = {2}},
    {"floats", "sobel_7_floats.cl", "the instruction mix: the sums move from a GPU's integer units to its quicker float units",
     ON_GPU, &(Plan){{"sobel"}, {16, 8}, {128, 1}, .in_bytes = true, .aligned = true, .no_denormals = true}, .groups = {2}},
    {"streamed", "sobel_8_streamed.cl", "a pipeline of pinned strips on three queues: reading, transfers, kernel and writing overlap",
     0, (Plan[]){{{"sobel"}, {64, 4}, {128, 1}, .in_bytes = true, .streams = true},
                 {{"sobel"}, {16, 4}, {64, 2}, .in_bytes = true, .aligned = true}}, .groups = {2}},
    {0}};
const Ladder sobel_ladder = {sobel_main_line};

static const Step bitplane_main_line[] = {
    {"original", "bitplane_1_original.cl", "one work-item a pixel",
     .groups = {2}},
    {"words", "bitplane_2_words.cl", "aligned 16-byte loads, and SIMD within a register: four pixels in each product",
     ON_GPU, &(Plan){{"bitplane"}, {16, 1}, {256, 1}, .in_bytes = true, .aligned = true}, .groups = {2}},
    {"lines", "bitplane_3_lines.cl", "SIMD on a whole cache line, wherever it starts",
     ON_CPU, &(Plan){{"bitplane"}, {64, 1}, {128, 1}, .in_bytes = true}, .groups = {2}},
    {"streamed", "bitplane_4_streamed.cl", "a pipeline of pinned strips on three queues: reading, transfers, kernel and writing overlap",
     0, (Plan[]){{{"bitplane"}, {64, 1}, {128, 1}, .in_bytes = true, .streams = true},
                 {{"bitplane"}, {16, 1}, {256, 1}, .in_bytes = true, .aligned = true}}, .groups = {2}},
    {0}};
const Ladder bitplane_ladder = {bitplane_main_line};
// clang-format on
