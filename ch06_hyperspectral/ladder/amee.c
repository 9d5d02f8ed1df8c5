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
static void vote(Job *job, const char *name, size_t rows, cl_mem from, cl_mem counters) {
    Strip whole = job->strip;
    for (size_t row = 0; row < rows; row++) {
        launch(job, name, strip_windows(whole), ARGS(ARG(from), ARG(job->valid), ARG(counters)));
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
        vote(job, "vote", rows, angles ? angles : units, counters);
    }
}

static void pair_angles(const Job *job, uint32_t window, cl_mem factors, cl_mem angles) {
    Launches launches = job->run->step->plan->launches;
    Strip strip = job->strip;
    size_t in_tiles[3] = {strip.samples, strip.lines, divide_up(window, job->item[1])};
    size_t in_runs[3] = {divide_up(strip_pixels(strip), job->item[0])};
    size_t in_columns[3] = {strip.samples, 2 * window - 1, divide_up(strip.lines, job->item[1])};
    launch_plan(job, "pair_angles",
                launches == TILED     ? in_tiles
                : launches == VECTORS ? in_runs
                                      : in_columns,
                ARGS(ARG(job->cube), ARG(job->valid), ARG(factors), ARG(angles)));
}

// The steps from `tiled` on keep only a factor for each pixel.
static void from_factors(Job *job, uint32_t window, size_t rows, cl_mem counters) {
    size_t pixels = strip_pixels(job->strip);
    bool is_separable = job->run->step->plan->launches == SEPARABLE;
    cl_mem sums = is_separable ? new_buffer(job, pixels * window * window) : NULL;
    cl_mem factors = new_buffer(job, pixels);
    cl_mem angles = new_buffer(job, pixels * partner_count(window));
    while (run_again(job->run)) {
        clear_votes(job, counters);
        launch(job, "find_factors", pixels, ARGS(ARG(job->cube), ARG(factors)));
        pair_angles(job, window, factors, angles);
        if (sums)
            launch_plan(job, "window_sums", (size_t[3]){pixels, window},
                        ARGS(ARG(angles), ARG(sums)));
        vote(job, sums ? "vote_by_sums" : "vote", rows, sums ? sums : angles, counters);
    }
}

// As many bands as fit in the tile of amee_7_registers.cl, and divide the strip's.
static size_t tile_depth(const Run *run, size_t bands, size_t window, size_t rows) {
    const Plan *plan = run->step->plan;
    size_t cells = (group_width(run, plan->group[0]) + 2 * window - 2) * (rows + window - 1);
    size_t depth = plan->item[0];
    while (depth > 4 && (bands % depth || (cells + 9) * (4 * depth + 8) > run->device->max_local))
        depth /= 2;
    return depth;
}

// An item of `tiled` takes as many rows of partners as 64 registers hold.
static Job start(Run *run, size_t bands, uint32_t window) {
    const Plan *plan = run->step->plan;
    size_t width = plan->item[0], rows = plan->item[1];
    if (plan->launches == TILED)
        rows = MIN(window, 64 / (2 * window - 1));
    if (plan->launches == REGISTERS || plan->launches == SEPARABLE)
        width = tile_depth(run, bands, window, rows);
    return job_start(run, window, width, rows, "");
}

static void amee_by_plan(Job *job, const Strips *strips) {
    const Plan *plan = job->run->step->plan;
    const Piece *piece = &strips->piece;
    uint32_t window = strips->needs.window, *votes = strips->votes;
    size_t pixels = strip_pixels(piece->strip);
    job_load(job, strips);
    if (plan->launches == UNITS) {
        with_units(job, window, votes);
    } else {
        cl_mem counters = new_buffer(job, pixels);
        if (plan->launches == FUSED || plan->launches == PAIRS)
            from_units(job, window, strips->rows, counters);
        else
            from_factors(job, window, strips->rows, counters);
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
    size_t sums = plan->launches == SEPARABLE ? places : 0;
    return (Needs){window, true, bands, {has_units ? bands : 1, angles, sums}, true};
}

void amee_in_strips(Run *run, const Cube *cube, const Settings *settings, uint32_t *votes) {
    const Plan *plan = run->step->plan;
    Needs needs = needs_of(plan, cube, settings->window);
    Job job = plan ? start(run, needs.bands, settings->window) : (Job){0};
    Strips strips = strips_start(run, cube, needs);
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
