// The hosts and the main line of box counting. Each launches a kernel once a size.
#include "ladder.h"

// A work-item for each box, as in ../host.c.
static Points box_by_items(Job *job) {
    start_mask(job);
    const Mask *mask = &job->mask;
    cl_mem counts = new_buffer(job, COUNTS_BYTES);
    Points points = {0};
    while (survey_again(job, box_sizes, &points)) {
        clear_buffer(job, counts, COUNTS_BYTES);
        for (cl_uint i = 0; i < points.sizes.count; i++) {
            cl_uint side = points.sizes.at[i];
            launch(job, "count_boxes", divide_up(mask->width, side), divide_up(mask->height, side),
                   ARGS(MASK(mask), ARG(side), ARG(counts), ARG(i)));
        }
        read_counts(job, counts, &points);
    }
    return points;
}

// A work-group for each row of small boxes, or for each large box.
static Points box_by_groups(Job *job) {
    enum { LARGE_BOX = 128 }; // from this side on, a box is worth a work-group of its own
    start_mask(job);
    const Mask *mask = &job->mask;
    cl_mem counts = new_buffer(job, COUNTS_BYTES);
    Points points = {0};
    while (survey_again(job, box_sizes, &points)) {
        clear_buffer(job, counts, COUNTS_BYTES);
        for (cl_uint i = 0; i < points.sizes.count; i++) {
            cl_uint side = points.sizes.at[i];
            size_t groups = side < LARGE_BOX ? 1 : divide_up(mask->width, side);
            launch(job, side < LARGE_BOX ? "count_small_boxes" : "count_large_boxes",
                   groups * job->group, divide_up(mask->height, side),
                   ARGS(MASK(mask), ARG(side), ARG(counts), ARG(i)));
        }
        read_counts(job, counts, &points);
    }
    return points;
}

// masks[i] gets a cell for each box of size i, from the mask of the largest size that divides it.
Points box_pyramid(Job *job) {
    start_mask(job);
    Sizes sizes = possible_sizes(job, box_sizes);
    Mask masks[MAX_SIZES] = {{0}};
    for (size_t i = 0; i < sizes.count; i++)
        masks[i] = new_mask(job, divide_up(job->mask.width, sizes.at[i]),
                            divide_up(job->mask.height, sizes.at[i]));
    cl_mem counts = new_buffer(job, COUNTS_BYTES);
    Points points = {0};
    while (survey_again(job, box_sizes, &points)) {
        clear_buffer(job, counts, COUNTS_BYTES);
        for (cl_uint i = 0; i < points.sizes.count; i++) {
            const Mask *from = &job->mask;
            cl_uint side = sizes.at[i];
            for (size_t smaller = 0; smaller < i; smaller++) {
                if (sizes.at[i] % sizes.at[smaller] == 0) {
                    from = &masks[smaller];
                    side = sizes.at[i] / sizes.at[smaller];
                }
            }
            launch(job, "count_boxes", mask_columns(job, masks[i].width), masks[i].height,
                   ARGS(MASK(from), ARG(side), ARG(counts), ARG(i), ARG(masks[i].cells)));
        }
        read_counts(job, counts, &points);
    }
    return points;
}

// clang-format off
const Step box_main_line[] = {
    {"original", "box_1_original.cl", "binarise, then one work-item a box, as in the slides",
     0, &(Plan){box_by_items, BYTES, {128, 128}}, .groups = {1, ANY_SIZE}},
    {"reduce", "box_2_reduce.cl", "a work-group adds up its boxes in a reduction tree, and makes one atomic addition",
     0, &(Plan){box_by_items, BYTES, {128, 128}}, .groups = {1, POWERS_OF_2}},
    {"cooperative", "box_3_cooperative.cl", "load balancing: a work-group reduces a whole row of small boxes, or one large box",
     0, &(Plan){box_by_groups, BYTES, {16, 256}}, .groups = {1, POWERS_OF_2}},
    {"pyramid", "box_4_pyramid.cl", "a pyramid: large boxes are made of smaller ones, not of pixels",
     0, &(Plan){box_pyramid, BYTES, {128, 128}}, .groups = {1, POWERS_OF_2}},
    {"packed", "box_5_packed.cl", "bit packing: a bit for each pixel, and 32 boxes at a time",
     0, &(Plan){box_pyramid, BITS, {32, 128}}, .groups = {1, POWERS_OF_2}},
    {0}};
