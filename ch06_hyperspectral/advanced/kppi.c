// KPPI's advanced steps. They are launched as `inplace` is, with more iterations for a work-item.
#include "ladders.h"

// AVX-512 has the registers for a larger block of pixels.
static void vectors(Job *job) {
    if (device_has_wide_vectors(job->device))
        job->item[1] = job->settings.window == 3 ? 9 : 13;
    kppi_in_place(job);
}

// clang-format off
static const Step kppi_advanced[] = {
    {"registers", "kppi_3_registers.cl", "register tiling: several iterations for each load of a pixel",
     ON_GPU, &(Plan){kppi_in_place, "WINDOW GROUP_WIDTH ITEM_WIDTH", {128, 1}, {4, 1}}, .groups = {1, POWERS_OF_2}},
    {"vectors", "kppi_4_vectors.cl", "SIMD: 16 iterations in the lanes of a vector",
     ON_CPU, &(Plan){vectors, "WINDOW ITEM_HEIGHT", {16, 1}, {WINDOW_BATCH, 5}}, .groups = {1, POWERS_OF_2}},
    {0}};
// clang-format on
const Ladder kppi_ladder = {kppi_main_line, kppi_advanced};
