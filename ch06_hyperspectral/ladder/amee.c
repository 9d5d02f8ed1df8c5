// AMEE's main line, and a host for each step.
#include "ladder.h"

#include <stdlib.h>
#include <string.h>

// Only a spectrum's direction matters.
static void scale_spectrum(Job *job, float *spectrum, size_t pixel) {
    (void)pixel;
    divide_by_largest(spectrum, job->strip.bands);
}

void amee_start(Job *job, size_t first, size_t second, size_t third) {
    job->scale = scale_spectrum;
    job_start(job, (Needs){{first, second, third}, .by_rows = true}, "");
}

// The buffers of the first two steps, as in ../host.c.
typedef struct {
    cl_mem windows, vectors, sums;
} Buffers;

static void accumulate_copies(const Job *job, Buffers b, cl_uint places) {
    cl_uint bands = job->strip.bands;
    for (cl_uint place = 0; place < places; place++) {
        launch_pixels(job, "generate_vectors",
                      ARGS(ARG(b.windows), ARG(job->cube), ARG(bands), ARG(place), ARG(b.vectors)));
        launch_pixels(job, "accumulate_distance",
                      ARGS(ARG(b.windows), ARG(job->cube), ARG(bands), ARG(place), ARG(b.vectors),
                           ARG(b.sums)));
    }
}

static void accumulate_units(const Job *job, Buffers b, cl_uint places) {
    cl_uint bands = job->strip.bands;
    launch_pixels(job, "normalise", ARGS(ARG(job->cube), ARG(bands), ARG(b.vectors)));
    for (cl_uint place = 0; place < places; place++)
        launch_pixels(job, "accumulate_units",
                      ARGS(ARG(b.windows), ARG(b.vectors), ARG(bands), ARG(place), ARG(b.sums)));
}

// These kernels take a strip for a whole cube, so the host counts only the windows that are its
// own.
static void with_lists(Job *job, void (*accumulate)(const Job *, Buffers, cl_uint)) {
    const Strip *strip = &job->strip;
    size_t places = (size_t)job->settings.window * job->settings.window;
    amee_start(job, places, strip->bands, places);
    Buffers b = {new_buffer(job, job->room * places), new_buffer(job, job->room * strip->bands),
                 new_buffer(job, job->room * places)};
    cl_mem winners = new_buffer(job, job->room);
    cl_int *found = allocate(job->room, sizeof *found);
    while (next_strip(job)) {
        while (run_again(job->run)) {
            launch_pixels(
                job, "find_windows",
                ARGS(ARG(b.windows), ARG(job->cube), ARG(strip->bands), ARG(strip->samples)));
            accumulate(job, b, places);
            launch_pixels(job, "find_maximum", ARGS(ARG(b.windows), ARG(b.sums), ARG(winners)));
            read_buffer(job, winners, job->pixels * sizeof *found, found);
            memset(job->strip_votes, 0, job->pixels * sizeof *job->strip_votes);
            for (size_t row = 0; row < job->strips.rows; row++)
                for (size_t w = strip->begin; w < strip->end; w++)
                    tally(job, found[row * strip->samples + w], 1);
        }
        add_votes(job, NULL);
    }
    free(found);
}

static void original(Job *job) {
    with_lists(job, accumulate_copies);
}

static void units(Job *job) {
    with_lists(job, accumulate_units);
}

// There is more than one row only in a tile: see strips.h.
void amee_vote(Job *job, const char *name, cl_mem from, cl_mem counters) {
    Strip whole = job->strip;
    for (size_t row = 0; row < job->strips.rows; row++) {
        launch(job, name, job->windows, ARGS(ARG(from), ARG(job->valid), ARG(counters)));
        job->strip.begin += whole.samples;
        job->strip.end += whole.samples;
    }
    job->strip = whole;
}

static void fused(Job *job) {
    amee_start(job, job->strip.bands, 0, 0);
    cl_mem counters = new_buffer(job, job->room);
    cl_mem vectors = new_buffer(job, job->room * job->strip.bands);
    while (next_strip(job)) {
        while (run_again(job->run)) {
            clear_buffer(job, counters, job->pixels);
            launch(job, "normalise", job->pixels, ARGS(ARG(job->cube), ARG(vectors)));
            amee_vote(job, "vote", vectors, counters);
        }
        add_votes(job, counters);
    }
}

size_t partner_count(const Job *job) {
    return (size_t)2 * job->settings.window * (job->settings.window - 1);
}

static void pairs(Job *job) {
    size_t partners = partner_count(job);
    amee_start(job, job->strip.bands, partners, 0);
    cl_mem counters = new_buffer(job, job->room), angles = new_buffer(job, job->room * partners);
    cl_mem vectors = new_buffer(job, job->room * job->strip.bands);
    while (next_strip(job)) {
        while (run_again(job->run)) {
            clear_buffer(job, counters, job->pixels);
            launch(job, "normalise", job->pixels, ARGS(ARG(job->cube), ARG(vectors)));
            launch(job, "pair_angles", job->pixels * partners,
                   ARGS(ARG(vectors), ARG(job->valid), ARG(angles)));
            amee_vote(job, "vote", angles, counters);
        }
        add_votes(job, counters);
    }
}

// clang-format off
const Step amee_main_line[] = {
    {"original", "amee_1_original.cl", "the document's four kernels, over W x W iterations",
     0, &(Plan){original, "WINDOW", {64, 1}}, .groups = {1, POWERS_OF_2}},
    {"units", "amee_2_units.cl", "precomputation: each spectrum is scaled to length 1 only once",
     0, &(Plan){units, "WINDOW", {64, 1}}, .groups = {1, POWERS_OF_2}},
    {"fused", "amee_3_fused.cl", "kernel fusion: one kernel for all that a window does",
     0, &(Plan){fused, "WINDOW", {64, 1}}, .groups = {1, POWERS_OF_2}},
    {"pairs", "amee_4_pairs.cl", "each pair's angle is found once, for all the windows that hold it",
     0, &(Plan){pairs, "WINDOW", {64, 1}}, .groups = {1, POWERS_OF_2}},
    {0}};
// clang-format on
