#include "tensor.h"

#include <stdio.h>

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
Job tensor_start(Run *run, size_t bands) {
    const size_t *item = run->step->plan->item;
    size_t runs = divide_up(bands, RUN_BANDS);
    char options[64];
    snprintf(options, sizeof options, " -DHAS_MMA=%d -DRUNS=%zu", has_tensor_cores(run->device),
             runs);
    return job_start(run, 1, item[0], runs > 1 ? item[1] / 2 : item[1], options);
}

static size_t block_of_pixels(const Job *job) {
    return 4 * job->item[1];
}

Fragments new_fragments(Job *job, size_t room, size_t batch, size_t spare) {
    size_t bands = job->strip.bands, block = block_of_pixels(job), height = job->group[1];
    size_t blocks = divide_up(room, 4 * block); // a slab is a quarter of the strip
    size_t across = divide_up(batch / block_of_skewers(job) * WARP, job->group[0]);
    size_t groups = job->run->step->plan->per_unit * job->device->units / across;
    size_t row_bytes = PARTS_OF_A_ROW * batch * sizeof(Extremes);
    groups = MIN(groups, MIN(blocks, spare / row_bytes) / height);
    Fragments f = {.slab = blocks * block, .rows = MAX(groups, 1) * height};
    f.skewers = new_buffer(job, batch * bands);
    f.pixels = new_buffer(job, f.slab * bands);
    f.scales = new_buffer(job, f.slab);
    f.parts = new_buffer(job, f.rows * row_bytes / sizeof(cl_float));
    return f;
}

void on_tensor_cores(const Job *job, cl_mem skewers, cl_uint count, const Fragments *f) {
    launch(job, "split_skewers", 2 * (size_t)count,
           ARGS(ARG(skewers), ARG(count), ARG(f->skewers)));
    for (cl_uint first = 0; first < job->strip.end; first += f->slab) {
        cl_uint pixels = MIN(f->slab, round_up(job->strip.end - first, block_of_pixels(job)));
        launch(job, "split_pixels", 4 * (size_t)pixels,
               ARGS(ARG(job->cube), ARG(first), ARG(pixels), ARG(f->pixels), ARG(f->scales)));
        launch_plan(job, "project", (size_t[3]){count / block_of_skewers(job) * WARP, f->rows},
                    ARGS(ARG(f->skewers), ARG(count), ARG(f->pixels), ARG(f->scales), ARG(first),
                         ARG(pixels), ARG(f->parts)));
    }
    cl_uint parts = PARTS_OF_A_ROW * f->rows;
    launch(job, "merge", count, ARGS(ARG(count), ARG(f->parts), ARG(parts)));
}
