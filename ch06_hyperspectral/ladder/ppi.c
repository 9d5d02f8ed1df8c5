// The launches of PPI's later steps, and the strips and batches round them and the original. The
// device finds each skewer's extremes within a strip. The host keeps the best of all the strips,
// and gives the two votes of each skewer.
#include "job.h"
#include "methods.h"
#include "strips.h"
#include "tensor.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// One end of a skewer. At the low end the score is negated, so the highest wins at both.
typedef struct {
    double score;
    int64_t pixel;
} Leader;

// Strips come in raster order, so a tie stays with the earlier one.
static void challenge(const Strips *strips, Leader *leader, float score, int pixel) {
    if (pixel == NO_PIXEL)
        return;
    if ((size_t)pixel >= strip_pixels(strips->piece.strip))
        fail("a skewer voted for pixel %d, which is outside the image", pixel);
    double unscaled = ldexp(score, -strips->exponent);
    if (leader->pixel == NO_PIXEL || unscaled > leader->score)
        *leader = (Leader){unscaled, strips->piece.strip.origin + pixel};
}

static void keep_best(const Strips *strips, const Extremes *found, Leader *leaders) {
    while (run_again(strips->run)) {
        for (size_t s = 0; s < strips->batch.count; s++) {
            Leader *both = leaders + 2 * (strips->batch.first + s);
            challenge(strips, both, found[s].high, found[s].highest);
            challenge(strips, both + 1, -found[s].low, found[s].lowest);
        }
    }
}

// For a batch of skewers, a slab of projections, or the parts' extremes.
static size_t spare_bytes(const Device *device) {
    return MIN((size_t)64 << 20, device->max_buffer);
}

// A batch is filled up to whole tiles of so many skewers.
static size_t batch_size(const Strips *strips, const Settings *settings, size_t tile) {
    const Device *device = strips->run->device;
    size_t fits = spare_bytes(device) / sizeof(cl_float) / strips->needs.bands;
    size_t most = MIN(MAX(128 * device->units, 1024), fits) / tile * tile;
    return MIN(round_up(settings->iterations, tile), MAX(most, tile));
}

static void strip_original(Strips *strips, const Settings *settings, Leader *leaders) {
    size_t batch = batch_size(strips, settings, MAX(group_width(strips->run, 64), PANEL));
    Extremes *found = allocate(batch, sizeof *found);
    while (next_batch(strips, settings, batch)) {
        ppi_original(strips->run, &strips->piece, strips->batch, found);
        keep_best(strips, found, leaders);
    }
    free(found);
}

// Where a later step leaves its results.
typedef struct {
    cl_mem parts, projections; // only `tiled` stores projections
    size_t most_parts, slab;   // a slab is the pixels whose projections fit
} Results;

// The work-items that share the skewers of a part. In `vectors`, one goes through them all.
static size_t items_across(const Job *job, size_t count) {
    return job->run->step->plan->launches == VECTORS ? 1 : count / job->item[0];
}

static Results new_results(Job *job, size_t room, size_t batch) {
    const Plan *plan = job->run->step->plan;
    size_t spare = spare_bytes(job->device), part_bytes = batch * sizeof(Extremes);
    size_t items = plan->per_unit * job->device->units * job->group[0];
    size_t parts = MIN(items / items_across(job, batch), room / (job->group[1] * job->item[1]));
    Results results = {.most_parts = MAX(MIN(parts, spare / part_bytes), 1),
                       .slab = MIN(MAX(spare / sizeof(cl_float) / batch, 1), room)};
    results.parts = new_buffer(job, results.most_parts * part_bytes / sizeof(cl_float));
    if (plan->launches == TILED)
        results.projections = new_buffer(job, results.slab * batch);
    return results;
}

static void in_slabs(const Job *job, cl_mem skewers, cl_uint count, const Results *r) {
    for (cl_uint first = 0; first < job->strip.end; first += r->slab) {
        cl_uint pixels = MIN(r->slab, job->strip.end - first);
        launch_plan(job, "project", (size_t[3]){count, pixels},
                    ARGS(ARG(job->cube), ARG(skewers), ARG(count), ARG(first), ARG(pixels),
                         ARG(r->projections)));
        launch(job, "search", count,
               ARGS(ARG(r->projections), ARG(count), ARG(first), ARG(pixels), ARG(r->parts)));
    }
}

static void in_parts(const Job *job, cl_mem skewers, cl_uint count, const Results *r) {
    cl_uint part_pixels =
        round_up(divide_up(job->strip.end, r->most_parts), job->group[1] * job->item[1]);
    size_t parts = divide_up(job->strip.end, part_pixels);
    launch_plan(job, "project", (size_t[3]){items_across(job, count), parts * job->group[1]},
                ARGS(ARG(job->cube), ARG(skewers), ARG(count), ARG(r->parts), ARG(part_pixels)));
    launch(job, "merge_parts", count, ARGS(ARG(count), ARG(r->parts), ARG(part_pixels)));
}

static Job start(Run *run, size_t bands) {
    const Plan *plan = run->step->plan;
    if (plan->launches == TENSOR)
        return tensor_start(run, bands);
    // AVX-512 has twice the registers, of twice the width, and needs a larger block to fill them.
    size_t scale = plan->launches == VECTORS && device_has_wide_vectors(run->device) ? 2 : 1;
    return job_start(run, 1, scale * plan->item[0], scale * plan->item[1], "");
}

// Each strip has its skewers made again, which costs little beside their use.
static void strip_by_plan(Job *job, Strips *strips, const Settings *settings, Leader *leaders) {
    Run *run = job->run;
    job_load(job, strips);
    bool is_tensor = run->step->plan->launches == TENSOR;
    size_t tile = is_tensor ? block_of_skewers(job) : MAX(job->group[0] * job->item[0], PANEL);
    size_t batch = batch_size(strips, settings, tile);
    Fragments fragments = is_tensor
                              ? new_fragments(job, strips->room, batch, spare_bytes(job->device))
                              : (Fragments){0};
    Results results =
        is_tensor ? (Results){fragments.parts} : new_results(job, strips->room, batch);
    Extremes *found = allocate(batch, sizeof *found);
    while (next_batch(strips, settings, batch)) {
        run_phase(run, SETUP);
        size_t count = round_up(strips->batch.count, tile);
        float *components = make_skewers(strips->batch, count, job->strip.bands);
        cl_mem skewers = upload(job, components, count * job->strip.bands * sizeof *components);
        while (run_again(run)) {
            if (is_tensor)
                on_tensor_cores(job, skewers, count, &fragments);
            else
                (results.projections ? in_slabs : in_parts)(job, skewers, count, &results);
            read_buffer(job, results.parts, strips->batch.count * sizeof *found, found);
        }
        keep_best(strips, found, leaders);
        CHECK(clReleaseMemObject(skewers));
        free(components);
    }
    free(found);
    job_unload(job);
}

void ppi_in_strips(Run *run, const Cube *cube, const Settings *settings, uint32_t *votes) {
    const Plan *plan = run->step->plan;
    size_t bands = round_up(cube->bands, plan && plan->depth ? plan->depth : 8);
    Job job = plan ? start(run, bands) : (Job){0};
    Strips strips = strips_start(run, cube, (Needs){1, false, bands});
    size_t ends = 2 * (size_t)settings->iterations;
    Leader *leaders = allocate(ends, sizeof *leaders);
    for (size_t i = 0; i < ends; i++)
        leaders[i].pixel = NO_PIXEL;

    while (next_strip(&strips)) {
        if (plan)
            strip_by_plan(&job, &strips, settings, leaders);
        else
            strip_original(&strips, settings, leaders);
    }
    while (run_again(run)) {
        memset(votes, 0, cube_pixels(cube) * sizeof *votes);
        for (size_t i = 0; i < ends; i++)
            if (leaders[i].pixel != NO_PIXEL)
                votes[leaders[i].pixel]++;
    }
    free(leaders);
    strips_finish(&strips);
}
