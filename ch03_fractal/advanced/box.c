// The hosts of `boards` and `tiles`, which count boxes straight from the image, without a mask.
#include "methods.h"

// As in kernels/box_6_boards.cl.
typedef struct {
    cl_uint boxes[32];
    cl_uint not_left, not_top, right, bottom;
} Tally;

static Points points_of(const Figure *figure, const Tally *t) {
    Survey all = {t->boxes[0], {0}, ~t->not_left, ~t->not_top, t->right, t->bottom};
    Points points = choose_sizes(figure, box_sizes, all);
    for (size_t i = 0; i < points.sizes.count; i++)
        points.measures[i] = t->boxes[__builtin_ctz(points.sizes.at[i])];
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
    Sizes possible = possible_sizes(job, box_sizes);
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
    if (job->run->device->is_cpu && !job->run->group[0])
        job->group = 1; // a core does best to walk along a band by itself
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
    if (job->group != 128 || job->strip < image->height)
        return by_boards(job);
    size_t words = divide_up(image->width, 2048), rows = divide_up(image->height, 64);
    size_t bytes = sizeof(Tally) + words * rows * sizeof(cl_uint);
    cl_mem device_tally = new_buffer(job, bytes);
    // A GPU downloads into pinned memory without a further copy.
    cl_mem pinned = create_buffer(job, CL_MEM_ALLOC_HOST_PTR, bytes, NULL);
    cl_command_queue queue = job->run->device->queue;
    cl_int status;
    Tally *tally = clEnqueueMapBuffer(queue, pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes,
                                      0, NULL, NULL, &status);
    CHECK_STATUS(clEnqueueMapBuffer, status);
    while (run_again(job->run)) {
        static const Tally zeros; // on the H100, this write is 4 microseconds quicker than a fill
        CHECK(clEnqueueWriteBuffer(queue, device_tally, CL_FALSE, 0, sizeof zeros, &zeros, 0, NULL,
                                   NULL));
        launch(job, "count_tiles", words * job->group, rows,
               ARGS(ARG(job->image), ARG(image->width), ARG(image->height), ARG(job->pitch),
                    ARG(job->figure->threshold), ARG(device_tally)));
        read_buffer(job, device_tally, bytes, tally);
        for (size_t level = 7; level < COUNT(tally->boxes); level++)
            tally->boxes[level] =
                fold_mask((cl_uint *)(tally + 1), words, rows, (size_t)1 << (level - 6));
    }
    Points points = points_of(job->figure, tally);
    CHECK(clEnqueueUnmapMemObject(queue, pinned, tally, 0, NULL, NULL));
    return points;
}

// Both steps fold only powers of 2. They leave other sizes, and a narrow image, to `packed`.
static Points fold_image(Job *job, Points (*count)(Job *job)) {
    const Sizes *given = &job->figure->sizes;
    bool powers_of_2 = true;
    for (size_t i = 0; i < given->count; i++)
        powers_of_2 &= (given->at[i] & (given->at[i] - 1)) == 0;
    if (!powers_of_2 || is_narrow(&job->figure->image))
        return box_pyramid(job);
    build_step(job);
    upload_image(job);
    return count(job);
}

static Points boards(Job *job) {
    return fold_image(job, by_boards);
}

static Points tiles(Job *job) {
    job->in_place = false; // the kernel needs aligned rows, on a CPU too
    return fold_image(job, by_tiles);
}

// clang-format off
static const Step box_advanced[] = {
    {"boards", "box_6_boards.cl", "kernel fusion: one pass, with the pyramid of each 8 x 8 pixels in a register",
     ON_CPU, &(Plan){boards, BITS, {32, 128}}, .groups = {1, POWERS_OF_2}},
    {"tiles", "box_7_tiles.cl", "less launch overhead: one launch for the sides up to 64, and the host does the rest",
     ON_GPU, &(Plan){tiles, BITS, {128, 128}}},
    {0}};
const Ladder box_ladder = {box_main_line, box_advanced};
