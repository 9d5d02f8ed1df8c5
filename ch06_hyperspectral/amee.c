// AMEE's ladder and launches, for one strip.
#include "job.h"

// The end of the document's design. The buffer of vectors has done its work, and takes the winners.
static void count_maxima(Job *job) {
    cl_mem windows = job->work[0], winners = job->work[1], sums = job->work[2];
    launch(job, "find_maximum", strip_windows(job), ARGS(ARG(windows), ARG(sums), ARG(winners)));
    count_on_host(job, winners, NULL, strip_windows(job));
}

static void four_kernels(Job *job) {
    cl_mem windows = job->work[0], vectors = job->work[1], sums = job->work[2];
    launch(job, "find_windows", strip_windows(job), ARGS(ARG(job->valid), ARG(windows)));
    for (cl_uint place = 0; place < numbers_each(job, PLACES); place++) {
        launch(job, "generate_vectors", strip_windows(job),
               ARGS(ARG(job->cube), ARG(windows), ARG(place), ARG(vectors)));
        launch(job, "accumulate_distance", strip_windows(job),
               ARGS(ARG(job->cube), ARG(windows), ARG(place), ARG(vectors), ARG(sums)));
    }
    count_maxima(job);
}

static void with_units(Job *job) {
    cl_mem windows = job->work[0], units = job->work[1], sums = job->work[2];
    launch(job, "find_windows", strip_windows(job), ARGS(ARG(job->valid), ARG(windows)));
    launch(job, "normalise", strip_pixels(job), ARGS(ARG(job->cube), ARG(units)));
    for (cl_uint place = 0; place < numbers_each(job, PLACES); place++)
        launch(job, "accumulate_units", strip_windows(job),
               ARGS(ARG(units), ARG(windows), ARG(place), ARG(sums)));
    count_maxima(job);
}

// `from` has the unit vectors or the angles.
static void vote(const Job *job, cl_mem from) {
    launch(job, "vote", strip_windows(job), ARGS(ARG(from), ARG(job->valid), ARG(job->votes)));
}

static void fused(Job *job) {
    cl_mem units = job->work[0];
    launch(job, "normalise", strip_pixels(job), ARGS(ARG(job->cube), ARG(units)));
    vote(job, units);
}

static void by_pair(Job *job) {
    cl_mem units = job->work[0], angles = job->work[1];
    launch(job, "normalise", strip_pixels(job), ARGS(ARG(job->cube), ARG(units)));
    launch(job, "pair_angles", strip_pixels(job) * numbers_each(job, PARTNERS),
           ARGS(ARG(units), ARG(job->valid), ARG(angles)));
    vote(job, angles);
}

static void with_factors(const Job *job, const size_t items[3]) {
    cl_mem factors = job->work[0], angles = job->work[1];
    launch(job, "find_factors", strip_pixels(job), ARGS(ARG(job->cube), ARG(factors)));
    launch_plan(job, "pair_angles", items,
                ARGS(ARG(job->cube), ARG(job->valid), ARG(factors), ARG(angles)));
    vote(job, angles);
}

static void in_tiles(Job *job) {
    with_factors(job, (size_t[]){job->strip.samples, job->strip.lines,
                                 divide_up(job->settings.window, job->item[1])});
}

// An item takes as many rows of partners as 64 registers hold.
static void fit_rows(Job *job) {
    job->item[1] = MIN(job->settings.window, 64 / (2 * job->settings.window - 1));
}

static void in_runs(Job *job) {
    with_factors(job, (size_t[3]){divide_up(strip_pixels(job), job->item[0])});
}

// clang-format off
const Step amee_ladder[] = {
    {"original", "amee_1_original.cl", "the document's four kernels, over W x W iterations",
     0, &(Plan){four_kernels, {64, 1}, {1, 1}, {PLACES, BANDS, PLACES}, .host_counts = true}},
    {"units", "amee_2_units.cl", "each spectrum is scaled to length 1 only once",
     0, &(Plan){with_units, {64, 1}, {1, 1}, {PLACES, BANDS, PLACES}, .host_counts = true}},
    {"fused", "amee_3_fused.cl", "one kernel for all that a window does",
     0, &(Plan){fused, {64, 1}, {1, 1}, {BANDS}}},
    {"pairs", "amee_4_pairs.cl", "each pair's angle is found once, for all the windows that hold it",
     0, &(Plan){by_pair, {64, 1}, {1, 1}, {BANDS, PARTNERS}}},
    {"tiled", "amee_5_tiled.cl", "partners come from local memory, and chords stay in registers",
     ON_GPU, &(Plan){in_tiles, {32, 8}, {1, 1}, {ONE, PARTNERS}, .fit = fit_rows}},
    {"vectors", "amee_6_vectors.cl", "eight bands and four partners at a time",
     ON_CPU, &(Plan){in_runs, {8, 1}, {16, 1}, {ONE, PARTNERS}}},
    {0}};
// clang-format on

void amee(Run *run, const Cube *cube, const Settings *settings, uint32_t *votes) {
    if (run->step)
        vote_in_windows(&(Job){run, cube, {settings->window, 1}, .by_angle = true}, votes);
    else
        reference(run, amee_contests, cube, settings, votes);
}
