// These steps launch three kernels: count, scan and map. kernels/include/levels.h lists their
// arguments. A CPU works on the host's own arrays (zero-copy).
#include "steps.h"

#include "program.h"

#include <stdlib.h>

enum { COUNTING, MAPPING };

typedef struct {
    const Plan *plan;
    const Device *device;
    const Image *in;
    Program *program;
    size_t levels, group;
    cl_uint length; // in pixels
    cl_mem image, counts, table, scratch;
} Job;

// On a CPU, a buffer that is given `host` is that array and not a copy.
static cl_mem new_buffer(const Job *job, cl_mem_flags flags, size_t bytes, void *host) {
    device_require(job->device, bytes);
    bool zero_copy = host && job->device->shares_memory;
    cl_int status;
    cl_mem buffer =
        clCreateBuffer(job->device->context, flags | (zero_copy ? CL_MEM_USE_HOST_PTR : 0), bytes,
                       zero_copy ? host : NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return buffer;
}

static void write_buffer(const Job *job, cl_mem buffer, size_t bytes, const void *from) {
    CHECK(clEnqueueWriteBuffer(job->device->queue, buffer, CL_TRUE, 0, bytes, from, 0, NULL, NULL));
}

// Reading a buffer into the array that it stands on copies nothing.
static void read_buffer(const Job *job, cl_mem buffer, size_t bytes, void *to) {
    CHECK(clEnqueueReadBuffer(job->device->queue, buffer, CL_TRUE, 0, bytes, to, 0, NULL, NULL));
}

static void launch(const Job *job, const char *name, size_t items, const Arg *args) {
    cl_kernel kernel = program_kernel(job->program, name);
    for (cl_uint i = 0; args[i].size; i++)
        CHECK(clSetKernelArg(kernel, i, args[i].size, args[i].value));
    size_t range = round_up(items, job->group);
    CHECK(clEnqueueNDRangeKernel(job->device->queue, kernel, 1, NULL, &range, &job->group, 0, NULL,
                                 profile_event(kernel)));
}

static size_t scratch_bytes(const Job *job) {
    return job->plan->scratch[0] * job->levels + job->plan->scratch[1];
}

// How many work-items share the pixels. A group must get enough of them to repay its tables, which
// take time to clear and add up.
static size_t items_for(const Job *job, int kernel) {
    size_t groups = job->plan->groups_per_unit[kernel] * job->device->units;
    size_t enough = MAX(scratch_bytes(job), MAX(job->levels, 16 * job->group));
    return groups ? MIN(groups, MAX(job->length / enough, 1)) * job->group : job->length;
}

static Job start(Run *run, const Image *in) {
    Job job = {run->step->plan, run->device, in, .levels = level_count(in),
               .length = image_count(in)};
    run_phase(run, SETUP);
    do {
        job.group = group_width(run, job.plan->group);
        job.program = program_build(run, "-DLEVELS=%zu -DGROUP=%zu -DLOCAL_BINS=%zu", job.levels,
                                    job.group, local_bins(job.device->max_local));
    } while (!program_allows(job.program, job.group));

    size_t size = pixel_size(in);
    job.image = new_buffer(&job, CL_MEM_READ_ONLY, job.length * size, in->pixels);
    job.counts = new_buffer(&job, CL_MEM_READ_WRITE, job.levels * sizeof(cl_uint), NULL);
    job.table = new_buffer(&job, CL_MEM_READ_WRITE, job.levels * size, NULL);
    if (scratch_bytes(&job))
        job.scratch = new_buffer(&job, CL_MEM_READ_WRITE,
                                 items_for(&job, COUNTING) * scratch_bytes(&job), NULL);

    run_phase(run, UPLOAD);
    if (!job.device->shares_memory)
        write_buffer(&job, job.image, job.length * size, in->pixels);
    run_phase(run, SETUP);
    return job;
}

static void finish(Run *run, const Job *job) {
    run_phase(run, IDLE);
    CHECK(clReleaseMemObject(job->image));
    CHECK(clReleaseMemObject(job->counts));
    CHECK(clReleaseMemObject(job->table));
    if (job->scratch)
        CHECK(clReleaseMemObject(job->scratch));
}

static void count(const Job *job) {
    CHECK(clEnqueueFillBuffer(job->device->queue, job->counts, &(cl_uint){0}, sizeof(cl_uint), 0,
                              job->levels * sizeof(cl_uint), 0, NULL, NULL));
    launch(job, "count", items_for(job, COUNTING),
           ARGS(ARG(job->image), ARG(job->length), ARG(job->counts),
                job->scratch ? ARG(job->scratch) : (Arg){0}));
}

// In the place of count(), for a strip: the counts whose scan is `cumulative`.
static void upload_counts(const Job *job, const uint32_t *cumulative) {
    cl_uint *counts = allocate(job->levels, sizeof *counts);
    for (size_t level = 0; level < job->levels; level++)
        counts[level] = cumulative[level] - (level ? cumulative[level - 1] : 0);
    write_buffer(job, job->counts, job->levels * sizeof *counts, counts);
    free(counts);
}

static void scan(const Job *job, cl_uint formula) {
    launch(job, "scan", job->group,
           ARGS(ARG(job->counts), ARG(job->table), ARG(job->in->maxval), ARG(formula)));
}

void count_by_plan(Run *run, const Image *in, uint32_t *cumulative) {
    Job job = start(run, in);
    while (run_again(run)) {
        count(&job);
        scan(&job, FORMULA_ORIGINAL);
    }
    run_phase(run, DOWNLOAD);
    read_buffer(&job, job.counts, job.levels * sizeof *cumulative, cumulative);
    finish(run, &job);
}

void equalize_by_plan(Run *run, const Image *in, Formula formula, const uint32_t *given,
                      Image *out) {
    Job job = start(run, in);
    size_t bytes = job.length * pixel_size(in);
    cl_mem equalized = new_buffer(&job, CL_MEM_WRITE_ONLY, bytes, out->pixels);
    while (run_again(run)) {
        if (given)
            upload_counts(&job, given);
        else
            count(&job);
        scan(&job, formula);
        launch(&job, "map", items_for(&job, MAPPING),
               ARGS(ARG(job.image), ARG(equalized), ARG(job.length), ARG(job.table)));
    }
    run_phase(run, DOWNLOAD);
    read_buffer(&job, equalized, bytes, out->pixels);
    finish(run, &job);
    CHECK(clReleaseMemObject(equalized));
}
