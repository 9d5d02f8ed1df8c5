// KPPI's main line, and a host for each step.
#include "ladder.h"

#include <stdlib.h>
#include <string.h>

// The iterations of one launch, in whole sixteens.
static size_t batch_size(const Job *job) {
    size_t window = job->settings.window;
    uint64_t products = (uint64_t)job->room * job->strip.bands * window * window;
    uint64_t fit = launch_products(job->device) / products;
    return round_up(MIN(fit + 1, WINDOW_BATCH), 16);
}

// In each iteration a window gets a random vector, and tallies the two places whose pixels lie at
// its ends. The host then adds each place's tally to the votes of its pixel.
static void original(Job *job) {
    size_t places = (size_t)job->settings.window * job->settings.window;
    job_start(job, (Needs){{places, job->strip.bands, places}}, "");
    cl_mem windows = new_buffer(job, job->room * places);           // ventana_vector
    cl_mem vectors = new_buffer(job, job->room * job->strip.bands); // gen_vector
    cl_mem tallies = new_buffer(job, job->room * places);           // ventana_res
    cl_int *listed = allocate(job->room * places, sizeof *listed);
    cl_uint *times = allocate(job->room * places, sizeof *times);
    while (next_batch(job, batch_size(job))) {
        size_t cells = job->windows * places;
        while (run_again(job->run)) {
            launch(job, "find_windows", job->windows, ARGS(ARG(job->valid), ARG(windows)));
            clear_buffer(job, tallies, cells);
            for (cl_uint i = job->first; i < job->first + job->count; i++) {
                launch(job, "generate_vectors", job->windows,
                       ARGS(ARG(job->settings.seed), ARG(i), ARG(vectors)));
                launch(job, "project", job->windows,
                       ARGS(ARG(job->cube), ARG(windows), ARG(vectors), ARG(tallies)));
            }
            read_buffer(job, windows, cells * sizeof *listed, listed);
            read_buffer(job, tallies, cells * sizeof *times, times);
            memset(job->strip_votes, 0, job->pixels * sizeof *job->strip_votes);
            for (size_t i = 0; i < cells; i++)
                tally(job, listed[i], times[i]);
        }
        add_votes(job, NULL);
    }
    free(listed);
    free(times);
}

// A window has one work-item for each job->item[0] iterations.
void kppi_in_place(Job *job) {
    job_start(job, (Needs){0}, "");
    cl_mem counters = new_buffer(job, job->room);
    while (next_batch(job, batch_size(job))) {
        size_t items[3] = {job->windows * divide_up(job->count, job->item[0])};
        while (run_again(job->run)) {
            clear_buffer(job, counters, job->pixels);
            launch_plan(job, "project", items,
                        ARGS(ARG(job->cube), ARG(job->valid), ARG(job->settings.seed),
                             ARG(job->first), ARG(job->count), ARG(counters)));
        }
        add_votes(job, counters);
    }
}

// clang-format off
const Step kppi_main_line[] = {
    {"original", "kppi_1_original.cl", "the document's design: each iteration stores its vectors",
     0, &(Plan){original, "WINDOW", {64, 1}}, .groups = {1, POWERS_OF_2}},
    {"inplace", "kppi_2_inplace.cl", "a counter-based generator: a vector is made where it is used, so all iterations run at once",
     0, &(Plan){kppi_in_place, "WINDOW", {128, 1}, {1, 1}}, .groups = {1, POWERS_OF_2}},
    {0}};
// clang-format on
