// The hosts and the main line of the mass-radius method.
#include "ladder.h"

#include <stdlib.h>

// The device finds each row's pixel nearest to the centroid, and the host the best of those. The
// first wins a tie, and in a transposed image that is the one with the least x.
static cl_uint2 find_centre(const Job *job, cl_mem nearest_x) {
    if (job->figure->has_centre)
        return (cl_uint2){{job->figure->centre[0], job->figure->centre[1]}};
    const Survey *all = &job->all;
    launch(job, "nearest", job->mask.height, 1,
           ARGS(MASK(&job->mask), ARG(all->sums[0]), ARG(all->count), ARG(nearest_x)));
    cl_uint *x = allocate(job->mask.height, sizeof *x), best = all->top;
    read_buffer(job, nearest_x, job->mask.height * sizeof *x, x);
    Centroid c = centroid_of(all->sums, all->count);
    for (cl_uint y = best + 1; y <= all->bottom; y++) {
        if (job->rows[y].count == 0)
            continue;
        bool wins_tie = job->narrow && x[y] < x[best];
        if (wins_tie ? !is_nearer(&c, x[best], best, x[y], y)
                     : is_nearer(&c, x[y], y, x[best], best))
            best = y;
    }
    cl_uint2 centre = {{x[best], best}};
    free(x);
    return centre;
}

// Launches the kernel that adds up the masses of `count` discs.
typedef void Discs(const Job *job, cl_uint2 centre, cl_mem sizes, cl_uint count, cl_mem masses);

static Points measure_discs(Job *job, Discs *launch_discs) {
    start_mask(job);
    cl_mem masses = new_buffer(job, COUNTS_BYTES), sizes = new_buffer(job, COUNTS_BYTES);
    cl_mem nearest_x = new_buffer(job, job->mask.height * sizeof(cl_uint));
    Points points = {0};
    while (survey_again(job, mass_radius_sizes, &points)) {
        cl_uint2 centre = find_centre(job, nearest_x);
        write_buffer(job, sizes, COUNTS_BYTES, points.sizes.at);
        clear_buffer(job, masses, COUNTS_BYTES);
        launch_discs(job, centre, sizes, points.sizes.count, masses);
        read_counts(job, masses, &points);
    }
    return points;
}

static void launch_pixels(const Job *job, cl_uint2 centre, cl_mem sizes, cl_uint count,
                          cl_mem masses) {
    launch(job, "count_mass", job->mask.width, job->mask.height,
           ARGS(ARG(job->mask.cells), ARG(job->mask.width), ARG(centre), ARG(sizes), ARG(count),
                ARG(masses)));
}

static Points by_pixels(Job *job) {
    return measure_discs(job, launch_pixels);
}

static void launch_chords(const Job *job, cl_uint2 centre, cl_mem sizes, cl_uint count,
                          cl_mem masses) {
    launch(job, "count_mass", job->mask.height, count,
           ARGS(MASK(&job->mask), ARG(centre), ARG(sizes), ARG(masses)));
}

static Points by_chords(Job *job) {
    return measure_discs(job, launch_chords);
}

// clang-format off
const Step mass_radius_main_line[] = {
    {"original", "mass_radius_1_original.cl", "one work-item a pixel adds it to the discs that hold it",
     0, &(Plan){by_pixels, BYTES, {128, 128}}, .groups = {1, ANY_SIZE}},
    {"chords", "mass_radius_2_chords.cl", "one work-item counts the bits of a disc's chord",
     ON_CPU | ON_GPU, &(Plan){by_chords, BITS, {32, 128}}, .groups = {1, POWERS_OF_2}},
    {0}};
