// The main line: how each step is built and launched.
#include "job.h"

static Program *build_plain(Job *job) {
    return program_build(job->run, "-DPIXEL_BITS=%zu", 8 * pixel_size(&job->in));
}

// An array in local memory needs its size when it is compiled.
static Program *build_tiled(Job *job) {
    return program_build(job->run, "-DPIXEL_BITS=%zu -DGROUP_WIDTH=%zu -DGROUP_HEIGHT=%zu",
                         8 * pixel_size(&job->in), job->group[0], job->group[1]);
}

static Program *build_vectors(Job *job) {
    return program_build(job->run, "-DPIXEL_BITS=%zu -DITEM_HEIGHT=%zu", 8 * pixel_size(&job->in),
                         job->item[1]);
}

static void gauss(const Job *job) {
    launch(job, "gauss",
           ARGS(ARG(job->image), ARG(job->result), ARG(job->in.width), ARG(job->in.height)));
}

static void gauss_in_two_passes(const Job *job) {
    launch(job, "gauss_rows",
           ARGS(ARG(job->image), ARG(job->partial), ARG(job->in.width), ARG(job->in.height)));
    launch(job, "gauss_columns",
           ARGS(ARG(job->partial), ARG(job->result), ARG(job->in.width), ARG(job->in.height)));
}

static void sobel_in_two_passes(const Job *job) {
    launch(job, "sobel_dx",
           ARGS(ARG(job->image), ARG(job->partial), ARG(job->in.width), ARG(job->in.height)));
    launch(job, "sobel_magnitude",
           ARGS(ARG(job->image), ARG(job->partial), ARG(job->result), ARG(job->in.width),
                ARG(job->in.height), ARG(job->in.maxval)));
}

static void sobel(const Job *job) {
    launch(job, "sobel",
           ARGS(ARG(job->image), ARG(job->result), ARG(job->in.width), ARG(job->in.height),
                ARG(job->in.maxval)));
}

static void bitplane(const Job *job) {
    launch(job, "bitplane",
           ARGS(ARG(job->image), ARG(job->result), ARG(job->in.width), ARG(job->in.height),
                ARG(job->in.maxval), ARG(job->bit)));
}

// clang-format off
const Step gauss_main_line[] = {
    {"original", "gauss_1_original.cl", "one work-item a pixel, as in the slides",
     0, &(Plan){build_plain, gauss, {1, 1}, {32, 8}}, .groups = {2}},
    {"tiled", "gauss_2_tiled.cl", "tiling: a work-group shares a tile and its halo in local memory",
     0, &(Plan){build_tiled, gauss, {1, 1}, {32, 8}}, .groups = {2}},
    {"separable", "gauss_3_separable.cl", "a separable filter: along the rows, then down the columns, with 6 loads in place of 9",
     0, &(Plan){build_plain, gauss_in_two_passes, {1, 1}, {32, 8}, .has_partial = true}, .groups = {2}},
    {"vectors", "gauss_4_vectors.cl", "vector types and thread coarsening: 16 pixels at a time, down rows that are read once",
     0, &(Plan){build_vectors, gauss, {16, 4}, {64, 1}}, .groups = {2}},
    {0}};

const Step sobel_main_line[] = {
    {"original", "sobel_1_original.cl", "one kernel stores Dx, a second adds Dy, as in the slides",
     0, &(Plan){build_plain, sobel_in_two_passes, {1, 1}, {32, 8}, .has_partial = true}, .groups = {2}},
    {"fused", "sobel_2_fused.cl", "kernel fusion: one kernel, so Dx never goes to memory",
     0, &(Plan){build_plain, sobel, {1, 1}, {32, 8}}, .groups = {2}},
    {"vectors", "sobel_3_vectors.cl", "vector types and thread coarsening: 16 pixels at a time, down rows that are read once",
     0, &(Plan){build_vectors, sobel, {16, 4}, {64, 1}}, .groups = {2}},
    {0}};

const Step bitplane_main_line[] = {
    {"original", "bitplane_1_original.cl", "one work-item a pixel",
     0, &(Plan){build_plain, bitplane, {1, 1}, {32, 8}}, .groups = {2}},
    {0}};
// clang-format on
