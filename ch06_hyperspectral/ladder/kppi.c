// The launch of KPPI's later steps, and the strips and batches round them and the original.
#include "job.h"
#include "methods.h"
#include "strips.h"

#include <string.h>

// Iterations that keep a compute unit busy for about a second, in whole vectors of 16.
static size_t batch_size(const Strips *strips) {
    size_t window = strips->needs.window;
    uint64_t products = (uint64_t)strips->room * strips->needs.bands * window * window;
    uint64_t fit = (1ULL << 36) * strips->run->device->units / products;
    return round_up(MIN(fit + 1, WINDOW_BATCH), 16);
}

static Job start(Run *run, uint32_t window) {
    const Plan *plan = run->step->plan;
    size_t block = plan->item[1];
    if (plan->launches == VECTORS && device_has_wide_vectors(run->device))
        block = window == 3 ? 9 : 13;
    return job_start(run, window, plan->item[0], block, "");
}

// A window has one work-item for each ITEM_WIDTH iterations.
static void strip_by_plan(Job *job, Strips *strips, const Settings *settings, uint32_t *votes) {
    Run *run = job->run;
    size_t pixels = strip_pixels(strips->piece.strip);
    job_load(job, strips);
    cl_mem counters = new_buffer(job, pixels);
    while (next_batch(strips, settings, batch_size(strips))) {
        Batch batch = strips->batch;
        size_t items[3] = {strip_windows(job->strip) * divide_up(batch.count, job->item[0])};
        while (run_again(run)) {
            clear_votes(job, counters);
            launch_plan(job, "project", items,
                        ARGS(ARG(job->cube), ARG(job->valid), ARG(batch.seed), ARG(batch.first),
                             ARG(batch.count), ARG(counters)));
        }
        run_phase(run, DOWNLOAD);
        read_buffer(job, counters, pixels * sizeof *votes, strips->votes);
        add_votes(strips, votes);
    }
    job_unload(job);
}

static void strip_original(Strips *strips, const Settings *settings, uint32_t *votes) {
    while (next_batch(strips, settings, batch_size(strips))) {
        kppi_original(strips->run, &strips->piece, settings->window, strips->batch, strips->votes);
        add_votes(strips, votes);
    }
}

void kppi_in_strips(Run *run, const Cube *cube, const Settings *settings, uint32_t *votes) {
    const Plan *plan = run->step->plan;
    uint32_t window = settings->window;
    size_t bands = round_up(cube->bands, 8), places = (size_t)window * window;
    Needs needs = plan ? (Needs){window, false, bands}
                       : (Needs){window, false, bands, {places, bands, places}};
    Job job = plan ? start(run, window) : (Job){0};
    Strips strips = strips_start(run, cube, needs);
    memset(votes, 0, cube_pixels(cube) * sizeof *votes);
    while (next_strip(&strips)) {
        if (plan)
            strip_by_plan(&job, &strips, settings, votes);
        else
            strip_original(&strips, settings, votes);
    }
    strips_finish(&strips);
}
