// The hosts and the steps of sliding box counting.
#include "methods.h"

enum { SPARE_SLOT = MAX_SIZES, SLOTS }; // the spare gets the counts of sizes that nobody asked for

// A window that is larger than the image holds no more than one of the image's size.
static cl_uint2 window_of(const Mask *mask, cl_uint side) {
    return (cl_uint2){{MIN(side, mask->width), MIN(side, mask->height)}};
}

static void read_means(const Job *job, cl_mem device_counts, Points *points) {
    cl_ulong counts[SLOTS];
    read_buffer(job, device_counts, sizeof counts, counts);
    for (size_t i = 0; i < points->sizes.count; i++)
        points->measures[i] =
            (double)counts[i] / ((double)points->sizes.at[i] * points->sizes.at[i]);
}

static Points by_table(Job *job) {
    start_mask(job);
    const Mask *mask = &job->mask;
    cl_mem table = new_buffer(job, image_count(&job->figure->image) * sizeof(cl_uint));
    cl_mem counts = new_buffer(job, SLOTS * sizeof(cl_ulong));
    Points points = {0};
    while (survey_again(job, sliding_sizes, &points)) {
        clear_buffer(job, counts, SLOTS * sizeof(cl_ulong));
        launch(job, "sum_rows", mask->height, 1, ARGS(MASK(mask), ARG(table)));
        launch(job, "sum_columns", mask->width, 1,
               ARGS(ARG(table), ARG(mask->width), ARG(mask->height)));
        for (cl_uint i = 0; i < points.sizes.count; i++) {
            cl_uint2 window = window_of(mask, points.sizes.at[i]);
            launch(job, "count_windows", mask->width + window.s[0] - 1,
                   mask->height + window.s[1] - 1,
                   ARGS(ARG(table), ARG(mask->width), ARG(mask->height), ARG(window),
                        ARG(points.sizes.at[i]), ARG(counts), ARG(i)));
        }
        read_means(job, counts, &points);
    }
    return points;
}

// The positions of the largest window: words in a row, and rows.
static cl_uint2 positions_of(const Mask *mask, const Sizes *sizes) {
    cl_uint2 window = window_of(mask, sizes->count ? sizes->at[sizes->count - 1] : 1);
    return (cl_uint2){{(mask->width + window.s[0] - 2) / 32 + 1, mask->height + window.s[1] - 1}};
}

typedef struct {
    const char *kernel;
    cl_mem masks[2]; // the first has a bit for each position of `window`; the second is free
    cl_uint pitch;
    cl_uint2 window;
} Dilation;

// The window grows towards `wanted`, but at most doubles. Returns whether it got there, in which
// case its positions are counted in `slot`.
static bool dilate(const Job *job, Dilation *d, cl_uint2 wanted, cl_mem counts, cl_uint slot) {
    cl_uint *window = d->window.s;
    cl_uint across = MIN(wanted.s[0] - window[0], window[0]),
            rows = MIN(wanted.s[1] - window[1], window[1]);
    cl_uint length = (job->mask.height + window[1] - 1) * d->pitch, down = rows * d->pitch;
    window[0] += across;
    window[1] += rows;
    bool arrived = window[0] == wanted.s[0] && window[1] == wanted.s[1];
    slot = arrived ? slot : SPARE_SLOT;

    cl_mem from = d->masks[0], to = d->masks[1];
    size_t items = MIN(length + down, 8 * job->run->device->units * job->group);
    launch(job, d->kernel, items, 1,
           ARGS(ARG(from), ARG(length), ARG(across), ARG(down), ARG(to), ARG(counts), ARG(slot)));
    d->masks[0] = to;
    d->masks[1] = from;
    return arrived;
}

static void count_sizes(const Job *job, Dilation d, const Sizes *sizes, cl_mem counts) {
    const Mask *mask = &job->mask;
    d.pitch = positions_of(mask, sizes).s[0];
    launch(job, "widen", d.pitch, mask->height,
           ARGS(ARG(mask->cells), ARG(mask->width), ARG(d.pitch), ARG(d.masks[0])));
    for (cl_uint i = 0; i < sizes->count; i++) {
        cl_uint side = sizes->at[i];
        cl_uint2 window = window_of(mask, side), extra = {{side - window.s[0], side - window.s[1]}};
        while (!dilate(job, &d, window, counts, i))
            continue;
        if (extra.s[0] == 0 && extra.s[1] == 0)
            continue;
        cl_uint rows = mask->height + window.s[1] - 1;
        cl_uint2 covering = {{mask->width - 1, mask->height - 1}};
        launch(job, "count_repeats", MAX(d.pitch, rows), 1,
               ARGS(ARG(d.masks[0]), ARG(d.pitch), ARG(rows), ARG(covering), ARG(extra),
                    ARG(counts), ARG(i)));
    }
}

static Points by_dilation(Job *job, const char *kernel) {
    start_mask(job);
    Sizes possible = possible_sizes(job, sliding_sizes);
    cl_uint2 most = positions_of(&job->mask, &possible);
    size_t bytes = (size_t)most.s[0] * most.s[1] * sizeof(cl_uint);
    Dilation first = {kernel, {new_buffer(job, bytes), new_buffer(job, bytes)}, .window = {{1, 1}}};
    job->mask.cells = first.masks[1]; // the image's own mask is needed only until it is widened
    cl_mem counts = new_buffer(job, SLOTS * sizeof(cl_ulong));
    Points points = {0};
    while (survey_again(job, sliding_sizes, &points)) {
        clear_buffer(job, counts, SLOTS * sizeof(cl_ulong));
        count_sizes(job, first, &points.sizes, counts);
        read_means(job, counts, &points);
    }
    return points;
}

static Points by_words(Job *job) {
    return by_dilation(job, "dilate");
}

static Points by_runs(Job *job) {
    return by_dilation(job, "dilate_runs");
}

// clang-format off
static const Step sliding_advanced[] = {
    {"original", "sliding_1_original.cl", "a summed-area table, in which one work-item looks up each window",
     0, &(Plan){by_table, BYTES, {128, 128}}, .groups = {1, POWERS_OF_2}},
    {"dilate", "sliding_2_dilate.cl", "a bit for each window, and each size is a dilation of the one before",
     ON_GPU, &(Plan){by_words, BITS, {32, 256}}, .groups = {1, POWERS_OF_2}},
    {"vectors", "sliding_3_vectors.cl", "SIMD: a work-item takes a long run of words, 512 windows at a time",
     ON_CPU, &(Plan){by_runs, BITS, {8, 128}}, .groups = {1, POWERS_OF_2}},
    {0}};
const Ladder sliding_ladder = {NULL, sliding_advanced};
