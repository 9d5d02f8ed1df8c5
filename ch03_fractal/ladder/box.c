// Box counting on the device: the order in which the kernels run.
#include "methods.h"

enum { LARGE_BOX = 128 }; // from this side on, a box is worth a work-group of its own

static void count_cooperatively(const Job *job, cl_uint side, cl_mem counts, cl_uint slot) {
    const Mask *mask = &job->mask;
    bool large = side >= LARGE_BOX;
    launch(job, large ? "count_large_boxes" : "count_small_boxes",
           (large ? divide_up(mask->width, side) : 1) * job->group, divide_up(mask->height, side),
           ARGS(ARG(mask->cells), ARG(mask->width), ARG(mask->height), ARG(side), ARG(counts),
                ARG(slot)));
}

// Counts the boxes of each size. masks[i] has a cell for each box of sizes->at[i], in a pyramid.
static void count_boxes(const Job *job, const Sizes *sizes, const Mask *masks, cl_mem counts) {
    clear_buffer(job, counts, MAX_SIZES * sizeof(cl_uint));
    for (cl_uint i = 0; i < sizes->count; i++) {
        const Mask *from = &job->mask;
        cl_uint side = sizes->at[i];
        if (job->plan->cooperative) {
            count_cooperatively(job, side, counts, i);
            continue;
        }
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

// The default sizes depend on the figure, but they are the first of those for a full image.
static Sizes possible_sizes(const Figure *figure) {
    uint32_t longer = MAX(figure->image.width, figure->image.height);
    return box_sizes(figure, longer, longer);
}

static Points by_masks(Job *job) {
    const Image *image = &job->figure->image;
    Sizes possible = possible_sizes(job->figure);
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

// As in kernels/box_6_boards.cl.
typedef struct {
    cl_uint boxes[32];
    cl_uint not_left, not_top, right, bottom;
} Tally;

static Points points_of(const Figure *figure, const Tally *tally) {
    if (tally->boxes[0] == 0)
        return (Points){0};
    Points points = {tally->boxes[0], box_sizes(figure, tally->right - ~tally->not_left + 1,
                                                tally->bottom - ~tally->not_top + 1)};
    for (size_t i = 0; i < points.sizes.count; i++)
        points.measures[i] = tally->boxes[__builtin_ctz(points.sizes.at[i])];
    return points;
}

// An image on the device. Each is 8 times narrower and lower than the one before.
typedef struct {
    cl_mem pixels;
    cl_uint width, height, pitch, threshold;
} Level;

static void count_boards(const Job *job, const Level *levels, cl_uint level, cl_uint top,
                         cl_uint height, cl_mem tally) {
    const Level *from = &levels[level], *to = from + 1;
    cl_uint scale = 3 * level;
    size_t groups = MIN(divide_up(height, 8), 16 * job->run->device->units);
    launch(job, "count_boards", groups * job->group, 1,
           ARGS(ARG(from->pixels), ARG(from->width), ARG(height), ARG(from->pitch),
                ARG(from->threshold), ARG(top), ARG(scale), ARG(to->pixels), ARG(to->pitch),
                ARG(tally)));
}

static Points by_boards(Job *job) {
    const Image *image = &job->figure->image;
    Sizes possible = possible_sizes(job->figure);
    uint64_t largest = possible.count ? possible.at[possible.count - 1] : 1;
    Level levels[11] = {
        {job->image, image->width, image->height, job->pitch, job->figure->threshold}};
    cl_uint passes = 0;
    do {
        cl_uint width = divide_up(levels[passes].width, 8),
                height = divide_up(levels[passes].height, 8);
        size_t pitch = round_up(width, 16);
        levels[++passes] =
            (Level){new_buffer(job, pitch * height * pixel_size(image)), width, height, pitch, 1};
    } while (largest > (uint64_t)1 << 3 * passes);
    if (job->run->device->is_cpu &&
        !job->run->group[0]) // a core does best to walk along a band by itself
        job->group = 1;
    Tally tally = {{0}};
    cl_mem device_tally = new_buffer(job, sizeof tally);

    while (run_again(job->run)) {
        clear_buffer(job, device_tally, sizeof tally);
        for (cl_uint top = 0; top < image->height; top += job->strip)
            count_boards(job, levels, 0, top, need_strip(job, top), device_tally);
        for (cl_uint level = 1; level < passes; level++)
            count_boards(job, levels, level, 0, levels[level].height, device_tally);
        read_buffer(job, device_tally, sizeof tally, &tally);
    }
    return points_of(job->figure, &tally);
}

// Joins the mask's cells in fours, in place, so that boxes of `side` cells have a bit in their
// corners. Returns how many there are.
static cl_uint fold_mask(cl_uint *mask, size_t words, size_t rows, size_t side) {
    size_t half = side / 2;
    cl_uint count = 0, corners = side < 32 ? UINT32_MAX / ((1u << side) - 1) : 1;
    for (size_t y = 0; y < rows; y += side) {
        cl_uint *row = mask + y * words, *below = y + half < rows ? row + half * words : row;
        for (size_t word = 0; word < words; word += divide_up(side, 32)) {
            size_t beside = word + half / 32 < words ? word + half / 32 : word;
            cl_uint bits = row[word] | below[word] | row[beside] | below[beside];
            row[word] = (bits | bits >> half % 32) & corners;
            count += __builtin_popcount(row[word]);
        }
    }
    return count;
}

static Points by_tiles(Job *job) {
    const Image *image = &job->figure->image;
    size_t words = divide_up(image->width, 2048), rows = divide_up(image->height, 64);
    size_t bytes = sizeof(Tally) + words * rows * sizeof(cl_uint);
    cl_mem device_tally = new_buffer(job, bytes);
    Tally *tally = pinned_array(job, bytes);
    while (run_again(job->run)) {
        static const Tally zeros; // on the H100, this write is 4 microseconds quicker than a fill
        CHECK(clEnqueueWriteBuffer(job->run->device->queue, device_tally, CL_FALSE, 0, sizeof zeros,
                                   &zeros, 0, NULL, NULL));
        launch(job, "count_tiles", words * job->group, rows,
               ARGS(ARG(job->image), ARG(image->width), ARG(image->height), ARG(job->pitch),
                    ARG(job->figure->threshold), ARG(device_tally)));
        read_buffer(job, device_tally, bytes, tally);
        for (size_t level = 7; level < COUNT(tally->boxes); level++)
            tally->boxes[level] =
                fold_mask((cl_uint *)(tally + 1), words, rows, (size_t)1 << (level - 6));
    }
    return points_of(job->figure, tally);
}

Points box_by_plan(Job *job) {
    const Sizes *given = &job->figure->sizes;
    bool powers_of_2 = true;
    for (size_t i = 0; i < given->count; i++)
        powers_of_2 &= (given->at[i] & (given->at[i] - 1)) == 0;
    if (!job->plan->boards || !powers_of_2 || job->narrow)
        return by_masks(job);
    bool is_whole = job->strip == job->figure->image.height;
    return job->plan->tiles && job->group == 128 && is_whole ? by_tiles(job) : by_boards(job);
}
