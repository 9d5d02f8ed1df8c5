// PPI's advanced steps, which screen and verify. kernels/include/screen.h has the plan.
#include "ladders.h"

#include <stdlib.h>
#include <string.h>

// As in ppi_6_tensor.cl.
enum {
    WARP = 32,
    CELL = 16,
    CELLS_OF_A_BLOCK = 4,
    BLOCK = CELLS_OF_A_BLOCK * CELL,
    TURNS = 128,
    MOST_PARTS = 512
};

// The instruction came with compute capability 8. Only NVIDIA's own driver knows this question,
// which is CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV.
bool has_tensor_cores(const Device *device) {
    cl_uint major;
    return device->is_nvidia &&
           clGetDeviceInfo(device->id, 0x4000, sizeof major, &major, NULL) == CL_SUCCESS &&
           major >= 8;
}

// PoCL on an x86 CPU with AVX2, for which the kernel names the instruction.
static bool has_integer_pairs(const Device *device) {
#ifdef __x86_64__
    bool is_pocl =
        strncmp(device->name, "pthread-", 8) == 0 || strncmp(device->name, "cpu-", 4) == 0;
    return is_pocl && __builtin_cpu_supports("avx2");
#else
    return !device;
#endif
}

// Where a great many pixels nearly tie, a screen does not pay, and `registers` takes the whole
// cube.
static void start_again(const Job *job, Skewers *s) {
    const Step *own = job->run->step;
    const char *kernel_path = job->run->kernel_path;
    size_t group[2] = {job->run->group[0], job->run->group[1]};
    CHECK(clReleaseMemObject(s->buffer));
    free(s->components), free(s->best), free(s->found);
    job->run->step = ladder_find(&ppi_ladder, "registers");
    job->run->kernel_path = NULL, job->run->group[0] = 0;
    count_purity(job->run, PPI, job->source, &job->settings, job->votes);
    job->run->step = own, job->run->kernel_path = kernel_path;
    memcpy(job->run->group, group, sizeof group);
}

// A tile of skewers is what one warp takes. A slab is as many pixels as the parts can number.
static void tensor(Job *job) {
    job_start(job, (Needs){0}, has_tensor_cores(job->device) ? "-DHAS_MMA=1" : "-DHAS_MMA=0");
    Skewers s = skewers_start(job, 8 * job->item[0]);
    size_t bands = job->strip.bands, height = job->group[1], plain = device_group(job->device, 64);
    size_t blocks = divide_up(job->room, BLOCK),
           row_bytes = CELLS_OF_A_BLOCK * s.batch * 6 * sizeof(float);
    size_t across = divide_up(s.batch / s.tile * WARP, job->group[0]);
    size_t groups = job->run->step->plan->per_unit * job->device->units / across;
    groups = MIN(groups, MIN(MIN(blocks, MIN(2 * s.spare, job->device->max_buffer) / row_bytes),
                             MOST_PARTS / CELLS_OF_A_BLOCK) /
                             height);
    size_t rows = MAX(groups, 1) * height, slab = MIN(blocks, rows * TURNS) * BLOCK;
    cl_uint part_count = CELLS_OF_A_BLOCK * rows, work[2] = {0};
    cl_mem centre = new_buffer(job, bands), table = new_buffer(job, job->room);
    cl_mem skewers = new_buffer(job, s.batch * bands / 2),
           skewer_scales = new_buffer(job, 4 * s.batch);
    cl_mem halves = new_buffer(job, slab * bands / 2), scales = new_buffer(job, 4 * slab / CELL);
    cl_mem floats = new_buffer(job, s.batch * bands);
    cl_mem parts = new_buffer(job, rows * row_bytes / sizeof(float));
    cl_mem found = new_buffer(job, 4 * s.batch), spent = new_buffer(job, COUNT(work));
    while (!work[1] && next_skewers(job, &s)) {
        // Verifying a cell takes some 15 times as long as `registers` would.
        cl_uint most_work = s.count * (job->pixels / CELL / 64 + 64);
        while (run_again(job->run)) {
            clear_buffer(job, spent, COUNT(work));
            CHECK(clEnqueueFillBuffer(job->device->queue, table, &(cl_uint){UINT32_MAX}, 4, 0,
                                      4 * (size_t)job->pixels, 0, NULL, NULL));
            launch(job, "find_centre", bands, ARGS(ARG(job->cube), ARG(centre)));
            launch(job, "note_repeats", job->pixels, ARGS(ARG(job->cube), ARG(table)));
            launch(job, "pack_skewers", s.count,
                   ARGS(ARG(s.buffer), ARG(s.count), ARG(centre), ARG(skewers), ARG(skewer_scales),
                        ARG(floats)));
            for (cl_uint first = 0; first < job->pixels; first += slab) {
                cl_uint pixels = MIN(slab, round_up(job->pixels - first, BLOCK));
                launch(job, "pack_pixels", pixels / CELL * plain,
                       ARGS(ARG(job->cube), ARG(centre), ARG(table), ARG(first), ARG(halves),
                            ARG(scales)));
                launch_plan(job, "screen", (size_t[3]){s.count / s.tile * WARP, rows},
                            ARGS(ARG(skewers), ARG(s.count), ARG(halves), ARG(scales), ARG(pixels),
                                 ARG(parts)));
                launch_plan(job, "verify", (size_t[3]){s.count * job->group[0]},
                            ARGS(ARG(job->cube), ARG(halves), ARG(floats), ARG(skewer_scales),
                                 ARG(scales), ARG(first), ARG(pixels), ARG(parts), ARG(part_count),
                                 ARG(found), ARG(spent), ARG(most_work)));
            }
            CHECK(clEnqueueReadBuffer(job->device->queue, spent, CL_FALSE, 0, sizeof work, work, 0,
                                      NULL, NULL));
            read_extremes(job, &s, found);
        }
    }
    if (work[1])
        start_again(job, &s);
}

// The blocks are as small as the room for their ends allows, so that little is verified.
static void integers(Job *job) {
    enum { RUN_PIXELS = 240, PANEL = 16, SHARING = 4 };
    for (int side = 0; side < 2 && device_has_wide_vectors(job->device); side++)
        job->item[side] *= 2;
    job_start(job, (Needs){0}, "");
    Skewers s = skewers_start(job, job->item[0]);
    size_t bands = job->strip.bands,
           room = MIN(s.spare, MAX(job->room * bands * 3 / 2, 4 * s.batch));
    cl_uint block = round_up(MAX(divide_up(job->room, room / (4 * s.batch)), 12), job->item[1]);
    size_t blocks = divide_up(job->room, block);
    cl_uint run = MIN(MAX(RUN_PIXELS / block, 1), blocks);
    size_t parts = MIN(8 * job->device->units, divide_up(blocks, 4 * run));
    cl_mem centre = new_buffer(job, bands), words = new_buffer(job, s.batch * bands / 2);
    cl_mem panels = new_buffer(job, 4 * s.batch),
           scratch = new_buffer(job, parts * run * block * bands / 2);
    cl_mem ends = new_buffer(job, s.batch * blocks), scales = new_buffer(job, 2 * blocks);
    cl_mem found = new_buffer(job, 4 * s.batch);
    while (next_skewers(job, &s)) {
        while (run_again(job->run)) {
            launch(job, "find_centre", bands, ARGS(ARG(job->cube), ARG(centre)));
            launch_plan(job, "pack_skewers", (size_t[3]){s.count / PANEL},
                        ARGS(ARG(s.buffer), ARG(s.count), ARG(centre), ARG(words), ARG(panels)));
            launch_plan(job, "screen", (size_t[3]){parts},
                        ARGS(ARG(job->cube), ARG(centre), ARG(words), ARG(s.count), ARG(block),
                             ARG(run), ARG(scratch), ARG(ends), ARG(scales)));
            launch_plan(job, "verify", (size_t[3]){divide_up(s.count / s.tile, SHARING)},
                        ARGS(ARG(job->cube), ARG(s.buffer), ARG(s.count), ARG(block), ARG(ends),
                             ARG(scales), ARG(panels), ARG(found)));
            read_extremes(job, &s, found);
        }
    }
}

// clang-format off
static const Step ppi_advanced[] = {
    {"tensor", "ppi_6_tensor.cl", "screen and verify: a product of halves on tensor cores, and floats only for the pixels that may win",
     ON_GPU, &(Plan){tensor, "GROUP_WIDTH GROUP_HEIGHT ITEM_WIDTH", {64, 2}, {8, 1}, .depth = 32, .per_unit = 38},
     .groups = {2, POWERS_OF_2, {1024, 128}}, .fast_with = &(Feature){"tensor cores", has_tensor_cores}},
    {"integers", "ppi_7_integers.cl", "screen and verify: a product of 16-bit integers, and floats only for the pixels that may win",
     ON_CPU, &(Plan){integers, "ITEM_WIDTH ITEM_HEIGHT", {1, 1}, {16, 6}},
     .fast_with = &(Feature){"quick 16-bit products", has_integer_pairs}},
    {0}};
// clang-format on
const Ladder ppi_ladder = {ppi_main_line, ppi_advanced};
