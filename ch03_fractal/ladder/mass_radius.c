// The mass-radius method on the device: the order in which the kernels run.
#include "methods.h"
#include "narrow.h"

#include <stdlib.h>

// The device finds each row's pixel nearest to the centroid, and the host the best of those.
static cl_uint2 find_centre(const Job *job, const Survey *all, cl_mem device_nearest) {
    const Mask *mask = &job->mask;
    launch(job, "nearest", mask->height, 1,
           ARGS(ARG(mask->cells), ARG(mask->width), ARG(mask->height), ARG(all->sums[0]),
                ARG(all->count), ARG(device_nearest)));
    cl_uint *nearest = allocate(mask->height, sizeof *nearest);
    read_buffer(job, device_nearest, mask->height * sizeof *nearest, nearest);
    cl_uint best = job->narrow ? transposed_nearest(job->rows, mask->height, nearest, all)
                               : nearest_row(job->rows, mask->height, nearest, all);
    cl_uint2 centre = {{nearest[best], best}};
    free(nearest);
    return centre;
}

Points mass_radius_by_plan(Job *job) {
    const Figure *figure = job->figure;
    const Mask *mask = &job->mask;
    survey_start(job);
    cl_uint masses[MAX_SIZES];
    cl_mem device_masses = new_buffer(job, sizeof masses), sizes = new_buffer(job, sizeof masses);
    cl_mem nearest = new_buffer(job, mask->height * sizeof(cl_uint));

    Points points = {0};
    while (run_again(job->run)) {
        Survey all = survey(job);
        if (all.count == 0)
            continue;
        points = (Points){all.count, mass_radius_sizes(figure, all.width, all.height)};
        cl_uint count = points.sizes.count;
        if (count == 0)
            continue;
        cl_uint2 centre = figure->has_centre ? (cl_uint2){{figure->centre[0], figure->centre[1]}}
                                             : find_centre(job, &all, nearest);
        write_buffer(job, sizes, sizeof points.sizes.at, points.sizes.at);
        clear_buffer(job, device_masses, sizeof masses);
        bool chords = job->plan->packed;
        launch(job, "weigh", chords ? mask->height : mask->width, chords ? count : mask->height,
               ARGS(ARG(mask->cells), ARG(mask->width), ARG(mask->height), ARG(centre), ARG(sizes),
                    ARG(count), ARG(device_masses)));
        read_buffer(job, device_masses, sizeof masses, masses);
        for (size_t i = 0; i < count; i++)
            points.measures[i] = masses[i];
    }
    return points;
}
