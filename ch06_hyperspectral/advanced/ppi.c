// PPI's advanced step, `tensor`.
#include "ladders.h"

#include <stdlib.h>

enum { WARP = 32, PARTS_OF_A_ROW = 4, RUN_BANDS = 256 };

// The instruction came with compute capability 8. Only NVIDIA's own driver knows this question,
// which is CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV.
bool has_tensor_cores(const Device *device) {
    cl_uint major;
    return device->is_nvidia &&
           clGetDeviceInfo(device->id, 0x4000, sizeof major, &major, NULL) == CL_SUCCESS &&
           major >= 8;
}

// With several runs an item keeps two sums for each projection, so it has room for half as many.
// A tile of skewers is the block that one warp takes.
static Skewers start(Job *job) {
    size_t runs = divide_up(job->strip.bands, RUN_BANDS);
    char *options = format_text("-DHAS_MMA=%d -DRUNS=%zu", has_tensor_cores(job->device), runs);
    job->item[1] /= runs > 1 ? 2 : 1;
    job_start(job, (Needs){0}, options);
    free(options);
    return skewers_start(job, 8 * job->item[0]);
}

// The pixels as halves take as much room as the cube, so they are split a slab at a time.
static void tensor(Job *job) {
    Skewers s = start(job);
    size_t bands = job->strip.bands, block = 4 * job->item[1], height = job->group[1];
    size_t blocks = divide_up(job->room, 4 * block), slab = blocks * block; // a quarter of a strip
    size_t across = divide_up(s.batch / s.tile * WARP, job->group[0]);
    size_t groups = job->run->step->plan->per_unit * job->device->units / across;
    size_t row_bytes = PARTS_OF_A_ROW * s.batch * sizeof(Extremes);
    groups = MIN(groups, MIN(blocks, s.spare / row_bytes) / height);
    size_t rows = MAX(groups, 1) * height; // of the range of `project`
    cl_uint part_count = PARTS_OF_A_ROW * rows;
    cl_mem skewers = new_buffer(job, s.batch * bands), halves = new_buffer(job, slab * bands);
    cl_mem scales = new_buffer(job, slab),
           parts = new_buffer(job, rows * row_bytes / sizeof(float));
    while (next_skewers(job, &s)) {
        while (run_again(job->run)) {
            launch(job, "split_skewers", 2 * (size_t)s.count,
                   ARGS(ARG(s.buffer), ARG(s.count), ARG(skewers)));
            for (cl_uint first = 0; first < job->pixels; first += slab) {
                cl_uint pixels = MIN(slab, round_up(job->pixels - first, block));
                launch(job, "split_pixels", 4 * (size_t)pixels,
                       ARGS(ARG(job->cube), ARG(first), ARG(pixels), ARG(halves), ARG(scales)));
                launch_plan(job, "project", (size_t[3]){s.count / s.tile * WARP, rows},
                            ARGS(ARG(skewers), ARG(s.count), ARG(halves), ARG(scales), ARG(first),
                                 ARG(pixels), ARG(parts)));
            }
            launch(job, "merge", s.count, ARGS(ARG(s.count), ARG(parts), ARG(part_count)));
            read_extremes(job, &s, parts);
        }
    }
}

// clang-format off
static const Step ppi_advanced[] = {
    {"tensor", "ppi_6_tensor.cl", "mixed precision: three products of halves on tensor cores stand for one of floats",
     ON_GPU, &(Plan){tensor, "GROUP_WIDTH GROUP_HEIGHT ITEM_WIDTH ITEM_HEIGHT", {64, 2}, {8, 16}, .depth = 16, .per_unit = 20},
     .groups = {2, POWERS_OF_2}, .fast_with = &(Feature){"tensor cores", has_tensor_cores}},
    {0}};
// clang-format on
const Ladder ppi_ladder = {ppi_main_line, ppi_advanced};
