// The launches of AMEE's later steps, and the strips round them and the original.
#include "job.h"
#include "methods.h"
#include "strips.h"

#include <stdlib.h>
#include <string.h>

// The later pixels that can share a window with a pixel: see kernels/include/partners.h.
static size_t partner_count(uint32_t window) {
    return (size_t)2 * window * (window - 1);
}

// `units` keeps the first and the last kernel of ../host.c, and its count.
static void with_units(Job *job, uint32_t window, uint32_t *votes) {
    size_t pixels = strip_pixels(job->strip), count = strip_windows(job->strip);
    cl_uint places = window * window;
    cl_mem windows = new_buffer(job, count * places), sums = new_buffer(job, count * places);
    cl_mem units = new_buffer(job, pixels * job->strip.bands), winners = new_buffer(job, count);
    cl_int *picked = allocate(count, sizeof *picked);
    while (run_again(job->run)) {
        launch(job, "find_windows", count, ARGS(ARG(job->valid), ARG(windows)));
        launch(job, "normalise", pixels, ARGS(ARG(job->cube), ARG(units)));
        for (cl_uint place = 0; place < places; place++)
            launch(job, "accumulate_units", count,
                   ARGS(ARG(units), ARG(windows), ARG(place), ARG(sums)));
        launch(job, "find_maximum", count, ARGS(ARG(windows), ARG(sums), ARG(winners)));
        read_buffer(job, winners, count * sizeof *picked, picked);
        count_votes(job->strip, picked, NULL, count, votes);
    }
    free(picked);
}

// There is more than one row only in a tile: see strips.h.
static void vote(Job *job, size_t rows, cl_mem from, cl_mem counters) {
    Strip whole = job->strip;
    for (size_t row = 0; row < rows; row++) {
        launch(job, "vote", strip_windows(whole), ARGS(ARG(from), ARG(job->valid), ARG(counters)));
        job->strip.begin += whole.samples;
        job->strip.end += whole.samples;
    }
    job->strip = whole;
}

// `fused` and `pairs` vote from a second cube of unit vectors.
static void from_units(Job *job, uint32_t window, size_t rows, cl_mem counters) {
    size_t pixels = strip_pixels(job->strip), pairs = pixels * partner_count(window);
    cl_mem units = new_buffer(job, pixels * job->strip.bands);
    cl_mem angles = job->run->step->plan->launches == PAIRS ? new_buffer(job, pairs) : NULL;
    while (run_again(job->run)) {
        clear_votes(job, counters);
        launch(job, "normalise", pixels, ARGS(ARG(job->cube), ARG(units)));
        if (angles)
            launch(job, "pair_angles", pairs, ARGS(ARG(units), ARG(job->valid), ARG(angles)));
        vote(job, rows, angles ? angles : units, counters);
    }
}

// `tiled` and `vectors` keep only a factor for each pixel. `pair_angles` has so many `items`.
static void from_factors(Job *job, uint32_t window, size_t rows, const size_t items[3],
                         cl_mem counters) {
    size_t pixels = strip_pixels(job->strip);
    cl_mem factors = new_buffer(job, pixels);
    cl_mem angles = new_buffer(job, pixels * partner_count(window));
    while (run_again(job->run)) {
        clear_votes(job, counters);
        launch(job, "find_factors", pixels, ARGS(ARG(job->cube), ARG(factors)));
        launch_plan(job, "pair_angles", items,
                    ARGS(ARG(job->cube), ARG(job->valid), ARG(factors), ARG(angles)));
        vote(job, rows, angles, counters);
    }
}

// An item of `tiled` takes as many rows of partners as 64 registers hold.
static Job start(Run *run, uint32_t window) {
    const Plan *plan = run->step->plan;
    size_t rows = plan->launches == TILED ? MIN(window, 64 / (2 * window - 1)) : plan->item[1];
    return job_start(run, window, plan->item[0], rows);
}

static void amee_by_plan(Job *job, const Strips *strips) {
    const Plan *plan = job->run->step->plan;
    const Piece *piece = &strips->piece;
    uint32_t window = strips->needs.window, *votes = strips->votes;
    size_t pixels = strip_pixels(piece->strip);
    job_load(job, piece);
    if (plan->launches == UNITS) {
        with_units(job, window, votes);
    } else {
        cl_mem counters = new_buffer(job, pixels);
        size_t in_tiles[3] = {job->strip.samples, job->strip.lines,
                              divide_up(window, job->item[1])};
        size_t in_runs[3] = {divide_up(pixels, plan->item[0])};
        if (plan->launches == FUSED || plan->launches == PAIRS)
            from_units(job, window, strips->rows, counters);
        else
            from_factors(job, window, strips->rows, plan->launches == TILED ? in_tiles : in_runs,
                         counters);
        run_phase(job->run, DOWNLOAD);
        read_buffer(job, counters, pixels * sizeof *votes, votes);
    }
    job_unload(job);
}

static Needs needs_of(const Plan *plan, const Cube *cube, uint32_t window) {
    size_t bands = round_up(cube->bands, 8), places = (size_t)window * window;
    if (!plan || plan->launches == UNITS)
        return (Needs){window, true, bands, {places, bands, places}};
    bool has_units = plan->launches == FUSED || plan->launches == PAIRS;
    size_t angles = plan->launches == FUSED ? 0 : partner_count(window);
    return (Needs){window, true, bands, {has_units ? bands : 1, angles}, true};
}

void amee_in_strips(Run *run, const Cube *cube, const Settings *settings, uint32_t *votes) {
    const Plan *plan = run->step->plan;
    Job job = plan ? start(run, settings->window) : (Job){0};
    Strips strips = strips_start(run, cube, needs_of(plan, cube, settings->window));
    memset(votes, 0, cube_pixels(cube) * sizeof *votes);
    while (next_strip(&strips)) {
        if (plan)
            amee_by_plan(&job, &strips);
        else
            amee_original(run, &strips.piece, settings->window, strips.votes);
        add_votes(&strips, votes);
    }
    strips_finish(&strips);
}
