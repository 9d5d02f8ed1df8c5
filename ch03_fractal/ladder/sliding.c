// Sliding box counting on the device: the order in which the kernels run.
#include "methods.h"

enum { SPARE_SLOT = MAX_SIZES }; // gets the counts of sizes that nobody asked for

// A window that is larger than the image holds no more than one of the image's size.
static cl_uint2 window_of(const Mask *mask, cl_uint side) {
    return (cl_uint2){{MIN(side, mask->width), MIN(side, mask->height)}};
}

static void by_table(const Job *job, const Sizes *sizes, cl_mem table, cl_mem counts) {
    const Mask *mask = &job->mask;
    launch(job, "sum_rows", mask->height, 1,
           ARGS(ARG(mask->cells), ARG(mask->width), ARG(mask->height), ARG(table)));
    launch(job, "sum_columns", mask->width, 1,
           ARGS(ARG(table), ARG(mask->width), ARG(mask->height)));
    for (cl_uint i = 0; i < sizes->count; i++) {
        cl_uint2 window = window_of(mask, sizes->at[i]);
        launch(job, "count_windows", mask->width + window.s[0] - 1, mask->height + window.s[1] - 1,
               ARGS(ARG(table), ARG(mask->width), ARG(mask->height), ARG(window), ARG(sizes->at[i]),
                    ARG(counts), ARG(i)));
    }
}

// The positions of the largest window: words in a row, and rows.
static cl_uint2 positions_of(const Mask *mask, const Sizes *sizes) {
    cl_uint2 window = window_of(mask, sizes->count ? sizes->at[sizes->count - 1] : 1);
    return (cl_uint2){{(mask->width + window.s[0] - 2) / 32 + 1, mask->height + window.s[1] - 1}};
}

typedef struct {
    cl_mem masks[2]; // the first has a bit for each position of `window`; the second is free
    cl_uint pitch;
    cl_uint2 window;
} Growth;

// The window grows towards `wanted`, but at most doubles. Returns whether it got there, in which
// case its positions are counted in `slot`.
static bool dilate(const Job *job, Growth *growth, cl_uint2 wanted, cl_mem counts, cl_uint slot) {
    cl_uint *window = growth->window.s;
    cl_uint across = MIN(wanted.s[0] - window[0], window[0]),
            rows = MIN(wanted.s[1] - window[1], window[1]);
    cl_uint length = (job->mask.height + window[1] - 1) * growth->pitch,
            down = rows * growth->pitch;
    window[0] += across;
    window[1] += rows;
    bool arrived = window[0] == wanted.s[0] && window[1] == wanted.s[1];
    slot = arrived ? slot : SPARE_SLOT;

    cl_mem from = growth->masks[0], to = growth->masks[1];
    size_t items = MIN(length + down, 8 * job->run->device->units * job->group);
    launch(job, job->plan->runs ? "dilate_runs" : "dilate", items, 1,
           ARGS(ARG(from), ARG(length), ARG(across), ARG(down), ARG(to), ARG(counts), ARG(slot)));
    growth->masks[0] = to;
    growth->masks[1] = from;
    return arrived;
}

static void by_dilation(const Job *job, const Sizes *sizes, const cl_mem masks[2], cl_mem counts) {
    const Mask *mask = &job->mask;
    Growth growth = {{masks[0], masks[1]}, positions_of(mask, sizes).s[0], {{1, 1}}};
    launch(job, "widen", growth.pitch, mask->height,
           ARGS(ARG(mask->cells), ARG(mask->width), ARG(growth.pitch), ARG(masks[0])));
    for (cl_uint i = 0; i < sizes->count; i++) {
        cl_uint side = sizes->at[i];
        cl_uint2 window = window_of(mask, side), extra = {{side - window.s[0], side - window.s[1]}};
        while (!dilate(job, &growth, window, counts, i))
            continue;
        if (extra.s[0] == 0 && extra.s[1] == 0)
            continue;
        cl_uint rows = mask->height + window.s[1] - 1;
        cl_uint2 covering = {{mask->width - 1, mask->height - 1}};
        launch(job, "count_repeats", MAX(growth.pitch, rows), 1,
               ARGS(ARG(growth.masks[0]), ARG(growth.pitch), ARG(rows), ARG(covering), ARG(extra),
                    ARG(counts), ARG(i)));
    }
}

Points sliding_by_plan(Job *job) {
    const Image *image = &job->figure->image;
    cl_mem table = NULL, masks[2] = {0};
    survey_start(job);
    if (job->plan->packed) { // with room for the sizes of a figure that fills the image
        Sizes possible = sliding_sizes(job->figure, MAX(image->width, image->height));
        cl_uint2 most = positions_of(&job->mask, &possible);
        for (int i = 0; i < 2; i++)
            masks[i] = new_buffer(job, (size_t)most.s[0] * most.s[1] * sizeof(cl_uint));
        job->mask.cells = masks[1]; // the image's own mask is needed only until it has been widened
    } else {
        table = new_buffer(job, image_count(image) * sizeof(cl_uint));
    }
    cl_ulong counts[SPARE_SLOT + 1];
    cl_mem device_counts = new_buffer(job, sizeof counts);

    Points points = {0};
    while (run_again(job->run)) {
        Survey all = survey(job);
        if (all.count == 0)
            continue;
        uint32_t longer = MAX(all.width, all.height);
        points = (Points){all.count, sliding_sizes(job->figure, longer), .longer = longer};
        clear_buffer(job, device_counts, sizeof counts);
        if (table)
            by_table(job, &points.sizes, table, device_counts);
        else
            by_dilation(job, &points.sizes, masks, device_counts);
        read_buffer(job, device_counts, sizeof counts, counts);
        for (size_t i = 0; i < points.sizes.count; i++) {
            double side = points.sizes.at[i];
            points.measures[i] = (double)counts[i] / (side * side);
        }
    }
    return points;
}
