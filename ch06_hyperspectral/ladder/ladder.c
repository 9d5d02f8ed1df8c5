// The steps of each method. A step has no plan if ../host.c spells out its launches.
#include "ladder.h"

#include "job.h"
#include "methods.h"
#include "tensor.h"

#include <stdlib.h>

// clang-format off
static const Step amee_main_line[] = {
    {"original", "amee_1_original.cl", "the document's four kernels, over W x W iterations",
     .groups = {1, POWERS_OF_2}},
    {"units", "amee_2_units.cl", "precomputation: each spectrum is scaled to length 1 only once",
     0, &(Plan){UNITS, {64, 1}, {1, 1}}, .groups = {1, POWERS_OF_2}},
    {"fused", "amee_3_fused.cl", "kernel fusion: one kernel for all that a window does",
     0, &(Plan){FUSED, {64, 1}, {1, 1}}, .groups = {1, POWERS_OF_2}},
    {"pairs", "amee_4_pairs.cl", "each pair's angle is found once, for all the windows that hold it",
     0, &(Plan){PAIRS, {64, 1}, {1, 1}}, .groups = {1, POWERS_OF_2}},
    {"tiled", "amee_5_tiled.cl", "tiling: partners come from local memory, and chords stay in registers",
     0, &(Plan){TILED, {32, 8}, {1, 1}}, .groups = {2}},
    {"vectors", "amee_6_vectors.cl", "SIMD: eight bands and four partners at a time",
     ON_CPU, &(Plan){VECTORS, {8, 1}, {16, 1}}, .groups = {1, POWERS_OF_2}},
    {"registers", "amee_7_registers.cl", "register tiling: a column of pixels meets a column of partners",
     0, &(Plan){REGISTERS, {32, 9}, {16, 4}}, .groups = {2}},
    {"separable", "amee_8_separable.cl", "a pixel's sums in all its windows are a separable box filter",
     ON_GPU, &(Plan){SEPARABLE, {32, 9}, {16, 4}}, .groups = {2}},
    {0}};
const Ladder amee_ladder = {amee_main_line};

static const Step kppi_main_line[] = {
    {"original", "kppi_1_original.cl", "the document's design: each iteration stores its vectors",
     .groups = {1, POWERS_OF_2}},
    {"inplace", "kppi_2_inplace.cl", "a counter-based generator: a vector is made where it is used, so all iterations run at once",
     0, &(Plan){FUSED, {128, 1}, {1, 1}}, .groups = {1, POWERS_OF_2}},
    {"registers", "kppi_3_registers.cl", "register tiling: several iterations for each load of a pixel",
     ON_GPU, &(Plan){FUSED, {128, 1}, {4, 1}}, .groups = {1, POWERS_OF_2}},
    {"vectors", "kppi_4_vectors.cl", "SIMD: 16 iterations in the lanes of a vector",
     ON_CPU, &(Plan){VECTORS, {16, 1}, {WINDOW_BATCH, 5}}, .groups = {1, POWERS_OF_2}},
    {0}};
const Ladder kppi_ladder = {kppi_main_line};

static const Step ppi_main_line[] = {
    {"original", "ppi_1_original.cl", "one work-item a skewer",
     .groups = {1, POWERS_OF_2}},
    {"tiled", "ppi_2_tiled.cl", "a tiled matrix product through local memory, then a search of it",
     0, &(Plan){TILED, {16, 16}, {1, 1}, .depth = 32}, .groups = {2, POWERS_OF_2}},
    {"fused", "ppi_3_fused.cl", "kernel fusion: the search joins the product, so no projection is stored",
     0, &(Plan){FUSED, {16, 16}, {1, 1}, .depth = 32, .per_unit = 48}, .groups = {2, POWERS_OF_2}},
    {"wide", "ppi_4_wide.cl", "vector loads: a work-item takes four skewers as one float4",
     0, &(Plan){FUSED, {16, 16}, {4, 1}, .depth = 32, .per_unit = 48}, .groups = {2, POWERS_OF_2}},
    {"registers", "ppi_5_registers.cl", "register tiling: a block of projections for each work-item",
     ON_GPU, &(Plan){FUSED, {16, 8}, {8, 12}, .depth = 16, .per_unit = 48}, .groups = {2, POWERS_OF_2, {16, 32}}},
    {"vectors", "ppi_6_vectors.cl", "register tiling with SIMD: the block is in vector registers, with a skewer in each lane",
     ON_CPU, &(Plan){VECTORS, {1, 1}, {16, 6}, .per_unit = 8}},
    {"tensor", "ppi_7_tensor.cl", "mixed precision: three products of halves on tensor cores stand for one of floats",
     ON_GPU, &(Plan){TENSOR, {64, 2}, {8, 16}, .depth = 16, .per_unit = 20}, .groups = {2, POWERS_OF_2},
     .fast_with = &(Feature){"tensor cores", has_tensor_cores}},
    {0}};
const Ladder ppi_ladder = {ppi_main_line};

static const Step unmix_main_line[] = {
    {"original", "unmix_1_original.cl", "one work-item projects a pixel, and one runs its active-set solver",
     0, &(Plan){SCALARS, {64, 1}}, .groups = {1, POWERS_OF_2}},
    {"vectors", "unmix_2_vectors.cl", "register tiling: a spectrum is loaded once, in vectors, for all the materials",
     0, &(Plan){VECTORS, {64, 1}}, .groups = {1, POWERS_OF_2}},
    {"lockstep", "unmix_3_lockstep.cl", "predication: every pixel's solver does the same arithmetic, without branches",
     ON_CPU | ON_GPU, &(Plan){LOCKSTEP, {64, 1}}, .groups = {1, POWERS_OF_2}},
    {0}};
const Ladder unmix_ladder = {unmix_main_line};
// clang-format on

static void on_host(Run *run, Method method, const Cube *cube, const Settings *settings,
                    uint32_t *votes) {
    run_phase(run, IDLE); // reading a file is none of the phases
    float *values = allocate(cube_pixels(cube), cube->bands * sizeof *values);
    cube->read(cube->source, 0, cube_pixels(cube), values, cube->bands);
    while (run_again(run)) {
        if (method == AMEE)
            amee_reference(cube, values, settings, votes);
        else if (method == KPPI)
            kppi_reference(cube, values, settings, votes);
        else
            ppi_reference(cube, values, settings, votes);
    }
    free(values);
}

void count_purity(Run *run, Method method, const Cube *cube, const Settings *settings,
                  uint32_t *votes) {
    if (!run->step)
        on_host(run, method, cube, settings, votes);
    else if (method == AMEE)
        amee_in_strips(run, cube, settings, votes);
    else if (method == KPPI)
        kppi_in_strips(run, cube, settings, votes);
    else
        ppi_in_strips(run, cube, settings, votes);
}
