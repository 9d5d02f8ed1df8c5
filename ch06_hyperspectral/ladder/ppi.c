// PPI's main line, and a host for each step. The device finds each skewer's extremes within a
// strip. The host keeps the best of all the strips, and gives the two votes of each skewer.
#include "ladder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PANEL = 16 };                                  // as in kernels/include/skewers.h
enum { EXTREMES = sizeof(Extremes) / sizeof(float) }; // the numbers in one

// One end of a skewer. At the low end the score is negated, so the highest wins at both.
typedef struct Best {
    double score;
    int64_t pixel;
} Best;

Skewers skewers_start(const Job *job, size_t tile) {
    size_t spare = MIN((size_t)64 << 20, job->device->max_buffer);
    size_t fits = spare / sizeof(cl_float) / job->strip.bands, all = job->settings.iterations;
    fits = MIN(fits, launch_products(job->device) / job->room / job->strip.bands);
    size_t most = MIN(MAX(128 * job->device->units, 1024), fits) / tile * tile;
    size_t batch = MIN(round_up(all, tile), MAX(most, tile));
    Skewers s = {tile, batch, spare, allocate(2 * all, sizeof *s.best),
                 allocate(batch, sizeof *s.found)};
    for (size_t i = 0; i < 2 * all; i++)
        s.best[i].pixel = NO_PIXEL;
    return s;
}

void read_extremes(const Job *job, const Skewers *s, cl_mem parts) {
    read_buffer(job, parts, job->count * sizeof *s->found, s->found);
}

// Strips come in raster order, so a tie stays with the earlier one.
static void keep_better(const Job *job, Best *best, double score, int pixel) {
    if (pixel == NO_PIXEL)
        return;
    if ((cl_uint)pixel >= job->pixels)
        fail("a skewer voted for pixel %d, which is outside the image", pixel);
    if (best->pixel == NO_PIXEL || score > best->score)
        *best = (Best){score, job->strip.origin + pixel};
}

static void finish_batch(const Job *job, const Skewers *s) {
    double unscale = ldexp(1, -job->exponent);
    while (run_again(job->run)) {
        for (size_t i = 0; i < job->count; i++) {
            Best *both = s->best + 2 * (job->first + i);
            keep_better(job, both, unscale * s->found[i].high, s->found[i].highest);
            keep_better(job, both + 1, -unscale * s->found[i].low, s->found[i].lowest);
        }
    }
    CHECK(clReleaseMemObject(s->buffer));
    free(s->components);
}

static void give_votes(const Job *job, const Skewers *s) {
    while (run_again(job->run)) {
        memset(job->votes, 0, cube_pixels(job->source) * sizeof *job->votes);
        for (size_t i = 0; i < 2 * (size_t)job->settings.iterations; i++)
            if (s->best[i].pixel != NO_PIXEL)
                job->votes[s->best[i].pixel]++;
    }
    free(s->best);
    free(s->found);
}

// Each strip has its skewers made again, which costs little beside their use.
bool next_skewers(Job *job, Skewers *s) {
    if (s->buffer)
        finish_batch(job, s);
    if (!next_batch(job, s->batch)) {
        give_votes(job, s);
        return false;
    }
    run_phase(job->run, SETUP);
    size_t bands = job->strip.bands, count = s->count = round_up(job->count, s->tile);
    float *next = s->components = allocate(count * bands, sizeof *next);
    for (size_t panel = 0; panel < count; panel += PANEL)
        for (size_t b = 0; b < bands; b++)
            for (size_t i = panel; i < panel + PANEL; i++)
                *next++ = skewer_component(job->settings.seed, job->first + i, b);
    s->buffer = upload(job, s->components, count * bands * sizeof *next);
    return true;
}

// A tile of skewers is what one work-group takes.
static Skewers start(Job *job) {
    job_start(job, (Needs){0}, "");
    return skewers_start(job, MAX(job->group[0] * job->item[0], PANEL));
}

static void original(Job *job) {
    Skewers s = start(job);
    cl_mem parts = new_buffer(job, s.batch * EXTREMES);
    while (next_skewers(job, &s)) {
        while (run_again(job->run)) {
            launch(job, "project", s.count,
                   ARGS(ARG(job->cube), ARG(s.buffer), ARG(s.count), ARG(parts)));
            read_extremes(job, &s, parts);
        }
    }
}

// A slab is as many pixels as there is room for the projections of.
static void tiled(Job *job) {
    Skewers s = start(job);
    size_t slab = MIN(MAX(s.spare / sizeof(cl_float) / s.batch, 1), job->room);
    cl_mem parts = new_buffer(job, s.batch * EXTREMES),
           projections = new_buffer(job, slab * s.batch);
    while (next_skewers(job, &s)) {
        while (run_again(job->run)) {
            for (cl_uint first = 0; first < job->pixels; first += slab) {
                cl_uint pixels = MIN(slab, job->pixels - first);
                launch_plan(job, "project", (size_t[3]){s.count, pixels},
                            ARGS(ARG(job->cube), ARG(s.buffer), ARG(s.count), ARG(first),
                                 ARG(pixels), ARG(projections)));
                launch(job, "search", s.count,
                       ARGS(ARG(projections), ARG(s.count), ARG(first), ARG(pixels), ARG(parts)));
            }
            read_extremes(job, &s, parts);
        }
    }
}

// The pixels are cut into enough parts to fill the device. A work-item takes `each` skewers of one.
static void in_parts(Job *job, Skewers s, size_t each) {
    size_t tile = job->group[1] * job->item[1]; // of pixels
    size_t items = job->run->step->plan->per_unit * job->device->units * job->group[0];
    size_t most = MIN(items / (s.batch / each), job->room / tile);
    most = MAX(MIN(most, s.spare / (s.batch * sizeof(Extremes))), 1);
    cl_mem parts = new_buffer(job, most * s.batch * EXTREMES);
    while (next_skewers(job, &s)) {
        cl_uint part_pixels = round_up(divide_up(job->pixels, most), tile);
        size_t range[3] = {divide_up(s.count, each),
                           divide_up(job->pixels, part_pixels) * job->group[1]};
        while (run_again(job->run)) {
            launch_plan(
                job, "project", range,
                ARGS(ARG(job->cube), ARG(s.buffer), ARG(s.count), ARG(parts), ARG(part_pixels)));
            launch(job, "merge_parts", s.count, ARGS(ARG(s.count), ARG(parts), ARG(part_pixels)));
            read_extremes(job, &s, parts);
        }
    }
}

// `registers` is launched alike, with more skewers and pixels for a work-item.
static void fused(Job *job) {
    in_parts(job, start(job), job->item[0]);
}

// AVX-512 has twice the registers, of twice the width, and needs a larger block to fill them.
static void vectors(Job *job) {
    for (int side = 0; side < 2 && device_has_wide_vectors(job->device); side++)
        job->item[side] *= 2;
    Skewers s = start(job);
    in_parts(job, s, s.batch);
}

// clang-format off
const Step ppi_main_line[] = {
    {"original", "ppi_1_original.cl", "one work-item a skewer",
     0, &(Plan){original, "", {64, 1}, {1, 1}}, .groups = {1, POWERS_OF_2}},
    {"tiled", "ppi_2_tiled.cl", "a tiled matrix product through local memory, then a search of it",
     0, &(Plan){tiled, "GROUP_WIDTH GROUP_HEIGHT", {16, 16}, {1, 1}, .depth = 32}, .groups = {2, POWERS_OF_2}},
    {"fused", "ppi_3_fused.cl", "kernel fusion: the search joins the product, so no projection is stored",
     0, &(Plan){fused, "GROUP_WIDTH GROUP_HEIGHT", {16, 16}, {1, 1}, .depth = 32, .per_unit = 48}, .groups = {2, POWERS_OF_2}},
    {"registers", "ppi_4_registers.cl", "register tiling: a block of projections for each work-item",
     ON_GPU, &(Plan){fused, "GROUP_WIDTH GROUP_HEIGHT ITEM_WIDTH ITEM_HEIGHT", {16, 8}, {8, 12}, .depth = 16, .per_unit = 48},
     .groups = {2, POWERS_OF_2, {16, 32}}},
    {"vectors", "ppi_5_vectors.cl", "register tiling with SIMD: the block is in vector registers, with a skewer in each lane",
     ON_CPU, &(Plan){vectors, "ITEM_WIDTH ITEM_HEIGHT", {1, 1}, {16, 6}, .per_unit = 8}},
    {0}};
// clang-format on
