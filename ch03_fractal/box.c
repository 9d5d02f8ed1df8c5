// Box counting on the device: its ladder, and the order in which the kernels run.
#include "host.h"

// clang-format off
const Step box_ladder[] = {
    {"original", "box_1_original.cl", "binarise, then one work-item a box, as in the slides",
     0, &(Plan){.group = {128, 128}}},
    {"reduce", "box_2_reduce.cl", "a work-group adds up its boxes, and makes one atomic addition",
     0, &(Plan){.group = {128, 128}}},
    {"pyramid", "box_3_pyramid.cl", "large boxes are made of smaller ones, not of pixels",
     0, &(Plan){.group = {128, 128}, .pyramid = true}},
    {"packed", "box_4_packed.cl", "a bit a pixel, and 32 boxes at a time",
     ON_CPU | ON_GPU, &(Plan){.group = {32, 128}, .pyramid = true, .packed = true}},
    {0}};
// clang-format on

// Counts the boxes of each size. masks[i] has a cell for each box of sizes->at[i], in a pyramid.
static void count_boxes(const Job *job, const Sizes *sizes, const Mask *masks, cl_mem counts) {
    clear_buffer(job, counts, MAX_SIZES * sizeof(cl_uint));
    for (cl_uint i = 0; i < sizes->count; i++) {
        const Mask *from = &job->mask;
        cl_uint side = sizes->at[i];
        for (size_t smaller = 0; smaller < i && job->plan->pyramid; smaller++) {
            if (sizes->at[i] % sizes->at[smaller] == 0) {
                from = &masks[smaller];
                side = sizes->at[i] / sizes->at[smaller];
            }
        }
        launch(job, "count_boxes", mask_columns(job, divide_up(from->width, side)),
               divide_up(from->height, side),
               ARGS(ARG(from->cells), ARG(from->width), ARG(from->height), ARG(side), ARG(counts),
                    ARG(i), job->plan->pyramid ? ARG(masks[i].cells) : (Arg){0}));
    }
}

static Points by_masks(Job *job) {
    // The default sizes depend on the figure, but those of a figure that fills the image hold them.
    const Image *image = &job->figure->image;
    uint32_t longer = MAX(image->width, image->height);
    Sizes possible = box_sizes(job->figure, longer, longer);
    Mask masks[MAX_SIZES] = {{0}};
    for (size_t i = 0; i < possible.count && job->plan->pyramid; i++)
        masks[i] = new_mask(job, divide_up(image->width, possible.at[i]),
                            divide_up(image->height, possible.at[i]));
    cl_uint counts[MAX_SIZES];
    cl_mem device_counts = new_buffer(job, sizeof counts);
    survey_start(job);

    Points points = {0};
    while (run_again(job->run)) {
        Survey all = survey(job);
        if (all.count == 0)
            continue;
        points = (Points){all.count, box_sizes(job->figure, all.width, all.height)};
        count_boxes(job, &points.sizes, masks, device_counts);
        read_buffer(job, device_counts, sizeof counts, counts);
        for (size_t i = 0; i < points.sizes.count; i++)
            points.measures[i] = counts[i];
    }
    return points;
}

Points box_counting(Run *run, const Figure *figure) {
    return measure(run, figure, box_reference, by_masks);
}
