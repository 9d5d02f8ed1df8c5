// The steps of each method, and which host runs them.
#include "ladder.h"

#include "methods.h"

#include <string.h>

// clang-format off
static const Step box_main_line[] = {
    {"original", "box_1_original.cl", "binarise, then one work-item a box, as in the slides",
     0, &(Plan){.group = {128, 128}}, .groups = {1, POWERS_OF_2}},
    {"reduce", "box_2_reduce.cl", "a work-group adds up its boxes in a reduction tree, and makes one atomic addition",
     0, &(Plan){.group = {128, 128}}, .groups = {1, POWERS_OF_2}},
    {"cooperative", "box_3_cooperative.cl", "load balancing: a work-group reduces a whole row of small boxes, or one large box",
     0, &(Plan){.group = {16, 256}, .cooperative = true}, .groups = {1, POWERS_OF_2}},
    {"pyramid", "box_4_pyramid.cl", "a pyramid: large boxes are made of smaller ones, not of pixels",
     0, &(Plan){.group = {128, 128}, .pyramid = true}, .groups = {1, POWERS_OF_2}},
    {"packed", "box_5_packed.cl", "bit packing: a bit for each pixel, and 32 boxes at a time",
     0, &(Plan){.group = {32, 128}, .pyramid = true, .packed = true}, .groups = {1, POWERS_OF_2}},
    {"boards", "box_6_boards.cl", "kernel fusion: one pass, with the pyramid of each 8 x 8 pixels in a register",
     ON_CPU, &(Plan){.group = {32, 128}, .pyramid = true, .packed = true, .boards = true}, .groups = {1, POWERS_OF_2}},
    {"tiles", "box_7_tiles.cl", "less launch overhead: one launch for the sides up to 64, and the host does the rest",
     ON_GPU, &(Plan){.group = {128, 128}, .pyramid = true, .packed = true, .boards = true, .tiles = true}},
    {0}};
const Ladder box_ladder = {box_main_line};

static const Step mass_radius_main_line[] = {
    {"original", "mass_radius_1_original.cl", "one work-item a pixel adds it to the discs that hold it",
     0, &(Plan){.group = {128, 128}}, .groups = {1, POWERS_OF_2}},
    {"chords", "mass_radius_2_chords.cl", "one work-item counts the bits of a disc's chord",
     ON_CPU | ON_GPU, &(Plan){.group = {32, 128}, .packed = true}, .groups = {1, POWERS_OF_2}},
    {0}};
const Ladder mass_radius_ladder = {mass_radius_main_line};

static const Step cluster_main_line[] = {
    {"original", "cluster_1_original.cl", "one work-item a seed searches with a queue",
     0, &(Plan){.group = {1, 32}}, .groups = {1, POWERS_OF_2}},
    {"dilate", "cluster_2_dilate.cl", "dilation: a work-group grows each seed 32 pixels at a time, with shifts",
     0, &(Plan){.group = {1, 128}, .packed = true}, .groups = {1, POWERS_OF_2}},
    {"frontier", "cluster_3_frontier.cl", "a work-efficient search: only the words that have just gained bits are spread",
     ON_CPU | ON_GPU, &(Plan){.group = {1, 256}, .packed = true, .frontier = true}, .groups = {1, POWERS_OF_2}},
    {0}};
const Ladder cluster_ladder = {cluster_main_line};

static const Step sliding_main_line[] = {
    {"original", "sliding_1_original.cl", "a summed-area table, in which one work-item looks up each window",
     0, &(Plan){.group = {128, 128}}, .groups = {1, POWERS_OF_2}},
    {"dilate", "sliding_2_dilate.cl", "a bit for each window, and each size is a dilation of the one before",
     ON_GPU, &(Plan){.group = {32, 256}, .packed = true}, .groups = {1, POWERS_OF_2}},
    {"vectors", "sliding_3_vectors.cl", "SIMD: a work-item takes a long run of words, 512 windows at a time",
     ON_CPU, &(Plan){.group = {8, 128}, .packed = true, .runs = true}, .groups = {1, POWERS_OF_2}},
    {0}};
const Ladder sliding_ladder = {sliding_main_line};
// clang-format on

// ../host.c holds the whole image in one buffer. A larger one goes to the hosts of this folder,
// which give the same kernels one strip after another.
static bool is_for_host(const Run *run, const Image *image) {
    uint64_t bytes = (uint64_t)round_up(image->width, 16) * pixel_size(image) * image->height;
    return strcmp(run->step->name, "original") == 0 && bytes <= run->device->max_buffer;
}

Points measure(Run *run, Method method, const Figure *figure) {
    Points points = {0};
    if (!run->step) {
        while (run_again(run))
            points = method == BOX           ? box_reference(figure)
                     : method == MASS_RADIUS ? mass_radius_reference(figure)
                     : method == CLUSTER     ? cluster_reference(figure)
                                             : sliding_reference(figure);
    } else if (method != SLIDING && is_for_host(run, &figure->image)) {
        points = method == BOX           ? box_original(run, figure)
                 : method == MASS_RADIUS ? mass_radius_original(run, figure)
                                         : cluster_original(run, figure);
    } else {
        Job job;
        job_start(&job, run, figure);
        points = method == BOX           ? box_by_plan(&job)
                 : method == MASS_RADIUS ? mass_radius_by_plan(&job)
                 : method == CLUSTER     ? cluster_by_plan(&job)
                                         : sliding_by_plan(&job);
        job_finish(&job);
    }
    return points;
}
