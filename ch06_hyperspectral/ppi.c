// PPI's ladder and launches. The device finds each skewer's extremes within a strip. The host keeps
// the best of all the strips, and gives the two votes of each skewer.
#include "job.h"

#include "kernels/extremes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PANEL = 16 }; // as in skewers.h

// For a batch of skewers, or a slab of projections.
static size_t spare_bytes(const Job *job) {
    return MIN((size_t)64 << 20, job->device->max_buffer);
}

// A batch is filled up to whole panels and tiles.
static cl_uint padded(const Job *job, size_t count) {
    return round_up(count, MAX(job->group[0] * job->item[0], PANEL));
}

static size_t batch_size(const Job *job) {
    size_t fits = spare_bytes(job) / sizeof(cl_float) / job->strip.bands, tile = padded(job, 1);
    size_t most = MIN(MAX(128 * job->device->units, 1024), fits) / tile * tile;
    return MIN(padded(job, job->settings.iterations), MAX(most, tile));
}

static void by_skewer(Job *job) {
    cl_uint count = padded(job, job->count);
    launch_plan(job, "project", (size_t[3]){count},
                ARGS(ARG(job->cube), ARG(job->skewers), ARG(count), ARG(job->parts)));
}

static size_t slab_pixels(const Job *job) {
    return MIN(MAX(spare_bytes(job) / sizeof(cl_float) / batch_size(job), 1), job->room);
}

static void in_slabs(Job *job) {
    cl_uint count = padded(job, job->count), slab = slab_pixels(job);
    cl_mem projections = job->work[0];
    for (cl_uint first = 0; first < job->strip.end; first += slab) {
        cl_uint pixels = MIN(slab, job->strip.end - first);
        launch_plan(job, "project", (size_t[3]){count, pixels},
                    ARGS(ARG(job->cube), ARG(job->skewers), ARG(count), ARG(first), ARG(pixels),
                         ARG(projections)));
        launch(job, "search", count,
               ARGS(ARG(projections), ARG(count), ARG(first), ARG(pixels), ARG(job->parts)));
    }
}

// The work-items that share the skewers of a part.
static size_t items_across(const Job *job, size_t count) {
    return job->plan->all_skewers ? 1 : count / job->item[0];
}

static void in_parts(Job *job) {
    cl_uint count = padded(job, job->count);
    cl_uint part_pixels =
        round_up(divide_up(job->strip.end, job->most_parts), job->group[1] * job->item[1]);
    size_t parts = divide_up(job->strip.end, part_pixels);
    launch_plan(
        job, "project", (size_t[3]){items_across(job, count), parts * job->group[1]},
        ARGS(ARG(job->cube), ARG(job->skewers), ARG(count), ARG(job->parts), ARG(part_pixels)));
    launch(job, "merge_parts", count, ARGS(ARG(count), ARG(job->parts), ARG(part_pixels)));
}

static void fit_registers(Job *job) {
    if (has_wide_vectors(job)) {
        job->item[0] *= 2;
        job->item[1] *= 2;
    }
}

// clang-format off
const Step ppi_ladder[] = {
    {"original", "ppi_1_original.cl", "one work-item a skewer",
     0, &(Plan){by_skewer, {64, 1}, {1, 1}}},
    {"tiled", "ppi_2_tiled.cl", "a matrix product through local memory, then a search of it",
     0, &(Plan){in_slabs, {16, 16}, {1, 1}, .depth = 32}},
    {"registers", "ppi_3_registers.cl", "a block of projections an item, which is never stored",
     ON_GPU, &(Plan){in_parts, {16, 8}, {8, 12}, .depth = 16, .per_unit = 48}},
    {"vectors", "ppi_4_vectors.cl", "such a block in vector registers, with a skewer in each lane",
     ON_CPU, &(Plan){in_parts, {1, 1}, {16, 6}, .fit = fit_registers, .per_unit = 8,
                     .all_skewers = true}},
    {0}};
// clang-format on

static void allocate_buffers(Job *job, float *skewers) {
    size_t batch = batch_size(job), part_bytes = batch * sizeof(Extremes);
    size_t items = job->plan->per_unit * job->device->units * job->group[0];
    size_t parts =
        MIN(items / items_across(job, batch), job->room / (job->group[1] * job->item[1]));
    job->most_parts = MAX(MIN(parts, spare_bytes(job) / part_bytes), 1);
    job->parts = new_buffer(job, job->most_parts * part_bytes, NULL);
    job->skewers = new_buffer(job, batch * job->strip.bands * sizeof *skewers, skewers);
    if (job->plan->launches == in_slabs)
        job->work[0] = new_buffer(job, slab_pixels(job) * batch * sizeof(cl_float), NULL);
}

// A cube of several strips has its skewers made again for each, which costs little beside their
// use.
static void upload_skewers(Job *job, float *skewers) {
    size_t count = padded(job, job->count), bytes = count * job->strip.bands * sizeof *skewers;
    run_phase(job->run, SETUP);
    begin_upload(job, job->skewers, bytes);
    float *next = skewers;
    for (size_t panel = 0; panel < count; panel += PANEL)
        for (uint32_t b = 0; b < job->strip.bands; b++)
            for (size_t s = panel; s < panel + PANEL; s++)
                *next++ = skewer_component(job->settings.seed, job->first + s, b);
    end_upload(job, job->skewers, bytes, skewers);
}

// One end of a skewer. At the low end the score is negated, so the highest wins at both.
typedef struct {
    double score;
    int64_t pixel;
} Leader;

// Strips come in raster order, so a tie stays with the earlier one.
static void challenge(const Job *job, Leader *leader, float score, int pixel) {
    if (pixel == NO_PIXEL)
        return;
    if ((size_t)pixel >= strip_pixels(job))
        fail("a skewer voted for pixel %d, which is outside the image", pixel);
    double unscaled = ldexp(score, -job->exponent);
    if (leader->pixel == NO_PIXEL || unscaled > leader->score)
        *leader = (Leader){unscaled, job->strip.origin + pixel};
}

void ppi(Run *run, const Cube *cube, const Settings *settings, uint32_t *votes) {
    if (!run->step) {
        reference(run, ppi_contests, cube, settings, votes);
        return;
    }
    Job job = {run, cube, {1, settings->iterations, settings->seed}};
    job_start(&job);
    size_t batch = batch_size(&job), ends = 2 * (size_t)settings->iterations;
    float *skewers = allocate(batch * job.strip.bands, sizeof *skewers);
    Extremes *found = allocate(batch, sizeof *found);
    Leader *leaders = allocate(ends, sizeof *leaders);
    for (size_t i = 0; i < ends; i++)
        leaders[i].pixel = NO_PIXEL;
    allocate_buffers(&job, skewers);

    while (next_strip(&job)) {
        while (next_batch(&job, batch)) {
            upload_skewers(&job, skewers);
            while (run_again(run)) {
                job.plan->launches(&job);
                read_buffer(&job, job.parts, job.count * sizeof *found, found);
                for (size_t s = 0; s < job.count; s++) {
                    Leader *both = leaders + 2 * (job.first + s);
                    challenge(&job, both, found[s].high, found[s].highest);
                    challenge(&job, both + 1, -found[s].low, found[s].lowest);
                }
            }
        }
    }
    while (run_again(run)) {
        memset(votes, 0, cube_pixels(cube) * sizeof *votes);
        for (size_t i = 0; i < ends; i++)
            if (leaders[i].pixel != NO_PIXEL)
                votes[leaders[i].pixel]++;
    }
    job_finish(&job);
    free(skewers);
    free(found);
    free(leaders);
}
