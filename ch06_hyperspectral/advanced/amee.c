// AMEE's advanced steps. They keep no second cube, but only a factor for each pixel.
#include "ladders.h"

// `range` gives that of the kernel pair_angles. With `places`, a pixel's sum in each of its windows
// is stored before the vote.
static void from_factors(Job *job, void (*range)(const Job *, size_t[3]), size_t places) {
    amee_start(job, 1, partner_count(job), places);
    cl_mem counters = new_buffer(job, job->room);
    cl_mem sums = places ? new_buffer(job, job->room * places) : NULL;
    cl_mem factors = new_buffer(job, job->room);
    cl_mem angles = new_buffer(job, job->room * partner_count(job));
    while (next_strip(job)) {
        size_t items[3] = {0};
        range(job, items);
        while (run_again(job->run)) {
            clear_buffer(job, counters, job->pixels);
            launch(job, "find_factors", job->pixels, ARGS(ARG(job->cube), ARG(factors)));
            launch_plan(job, "pair_angles", items,
                        ARGS(ARG(job->cube), ARG(job->valid), ARG(factors), ARG(angles)));
            if (sums)
                launch_plan(job, "window_sums", (size_t[3]){job->pixels, job->settings.window},
                            ARGS(ARG(angles), ARG(sums)));
            amee_vote(job, sums ? "vote_by_sums" : "vote", sums ? sums : angles, counters);
        }
        add_votes(job, counters);
    }
}

static void in_runs(const Job *job, size_t items[3]) {
    items[0] = divide_up(job->pixels, job->item[0]);
}

static void vectors(Job *job) {
    from_factors(job, in_runs, 0);
}

static void in_columns(const Job *job, size_t items[3]) {
    items[0] = job->strip.samples;
    items[1] = 2 * job->settings.window - 1;
    items[2] = divide_up(job->strip.lines, job->item[1]);
}

// The tile of amee_6_registers.cl gets as many bands as fit, and divide the strip's.
static void fit_tile(Job *job) {
    size_t window = job->settings.window, *depth = &job->item[0];
    size_t width = group_width(job->run, job->run->step->plan->group[0]);
    size_t cells = (width + 2 * window - 2) * (job->item[1] + window - 1);
    while (*depth > 4 &&
           (job->strip.bands % *depth || (cells + 9) * (4 * *depth + 8) > job->device->max_local))
        *depth /= 2;
}

static void registers(Job *job) {
    fit_tile(job);
    from_factors(job, in_columns, 0);
}

static void separable(Job *job) {
    fit_tile(job);
    from_factors(job, in_columns, (size_t)job->settings.window * job->settings.window);
}

// clang-format off
static const Step amee_advanced[] = {
    {"vectors", "amee_5_vectors.cl", "SIMD: eight bands and four partners at a time",
     ON_CPU, &(Plan){vectors, "WINDOW ITEM_WIDTH", {8, 1}, {16, 1}}, .groups = {1, POWERS_OF_2}},
    {"registers", "amee_6_registers.cl", "tiling in local memory and registers: a column of pixels meets a column of partners",
     0, &(Plan){registers, "WINDOW GROUP_WIDTH GROUP_HEIGHT ITEM_WIDTH ITEM_HEIGHT", {32, 9}, {16, 4}}, .groups = {2}},
    {"separable", "amee_7_separable.cl", "a pixel's sums in all its windows are a separable box filter",
     ON_GPU, &(Plan){separable, "WINDOW GROUP_WIDTH GROUP_HEIGHT ITEM_WIDTH ITEM_HEIGHT", {32, 9}, {16, 4}}, .groups = {2}},
    {0}};
// clang-format on
const Ladder amee_ladder = {amee_main_line, amee_advanced};
