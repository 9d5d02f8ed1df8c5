#include "methods.h"

const Ladder mass_radius_ladder = {mass_radius_main_line}; // it has no advanced step

Points measure(Run *run, Method method, const Figure *figure) {
    static Points (*const references[])(const Figure *) = {box_reference, mass_radius_reference,
                                                           cluster_reference, sliding_reference};
    if (run->step)
        return run_step(run, figure);
    Points points = {0};
    while (run_again(run))
        points = references[method](figure);
    return points;
}
