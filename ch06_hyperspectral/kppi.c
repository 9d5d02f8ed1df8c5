// KPPI's ladder and launches, for one strip and one batch of iterations.
#include "job.h"

static void stored_vectors(Job *job) {
    cl_mem windows = job->work[0], vectors = job->work[1], tallies = job->work[2];
    size_t count = strip_windows(job), cells = count * numbers_each(job, PLACES);
    launch(job, "find_windows", count, ARGS(ARG(job->valid), ARG(windows)));
    clear_buffer(job, tallies, cells * sizeof(cl_uint));
    for (cl_uint iteration = job->first; iteration < job->first + job->count; iteration++) {
        launch(job, "generate_vectors", count,
               ARGS(ARG(job->settings.seed), ARG(iteration), ARG(vectors)));
        launch(job, "project", count,
               ARGS(ARG(job->cube), ARG(windows), ARG(vectors), ARG(tallies)));
    }
    count_on_host(job, windows, tallies, cells);
}

// A window has one work-item for each ITEM_WIDTH iterations.
static void by_iteration(Job *job) {
    launch_plan(job, "project",
                (size_t[3]){strip_windows(job) * divide_up(job->count, job->item[0])},
                ARGS(ARG(job->cube), ARG(job->valid), ARG(job->settings.seed), ARG(job->first),
                     ARG(job->count), ARG(job->votes)));
}

static void fit_registers(Job *job) {
    if (has_wide_vectors(job))
        job->item[1] = job->settings.window == 3 ? 9 : 13;
}

// clang-format off
const Step kppi_ladder[] = {
    {"original", "kppi_1_original.cl", "the document's design: each iteration stores its vectors",
     0, &(Plan){stored_vectors, {64, 1}, {1, 1}, {PLACES, BANDS, PLACES}, .host_counts = true}},
    {"inplace", "kppi_2_inplace.cl", "a vector is made where it is used, so all iterations run at once",
     0, &(Plan){by_iteration, {128, 1}, {1, 1}}},
    {"registers", "kppi_3_registers.cl", "several iterations for each load of a pixel",
     ON_GPU, &(Plan){by_iteration, {128, 1}, {4, 1}}},
    {"vectors", "kppi_4_vectors.cl", "16 iterations in the lanes of a vector",
     ON_CPU, &(Plan){by_iteration, {16, 1}, {WINDOW_BATCH, 5}, .fit = fit_registers}},
    {0}};
// clang-format on

void kppi(Run *run, const Cube *cube, const Settings *settings, uint32_t *votes) {
    if (run->step)
        vote_in_windows(&(Job){run, cube, *settings}, votes);
    else
        reference(run, kppi_contests, cube, settings, votes);
}
