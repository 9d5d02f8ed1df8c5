// What all steps do around their launches: build the kernels, make the buffers, upload and
// download. An image that is too large for the device's buffers goes through in strips.
#include "ladder.h"

#include <stdlib.h>
#include <string.h>

void launch(const Job *job, const char *kernel_name, size_t items, const Arg *args) {
    cl_kernel kernel = program_kernel(job->program, kernel_name);
    for (cl_uint i = 0; args[i].size; i++)
        CHECK(clSetKernelArg(kernel, i, args[i].size, args[i].value));
    size_t range = round_up(items, job->group);
    CHECK(clEnqueueNDRangeKernel(job->run->device->queue, kernel, 1, NULL, &range, &job->group, 0,
                                 NULL, profile_event(kernel)));
}

// How many work-items share the pixels. A group must get enough of them to repay its tables, which
// take time to clear and add up.
size_t coarse_items(const Job *job, size_t groups_per_unit) {
    size_t tables = job->plan->scratch ? job->plan->scratch(job->levels) : job->levels;
    size_t most_groups = MAX(job->length / MAX(tables, 16 * job->group), 1);
    return MIN(groups_per_unit * job->run->device->units, most_groups) * job->group;
}

// On a CPU, a buffer that is given `host` is that array and not a copy (zero-copy).
static cl_mem new_buffer(const Device *device, cl_mem_flags flags, size_t bytes, void *host) {
    device_require(device, bytes);
    bool zero_copy = host && device->shares_memory;
    cl_int status;
    cl_mem buffer = clCreateBuffer(device->context, flags | (zero_copy ? CL_MEM_USE_HOST_PTR : 0),
                                   bytes, zero_copy ? host : NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return buffer;
}

// Reading a buffer into the array that it stands on copies nothing.
static void download(Run *run, cl_mem buffer, size_t bytes, void *to) {
    run_phase(run, DOWNLOAD);
    CHECK(clEnqueueReadBuffer(run->device->queue, buffer, CL_TRUE, 0, bytes, to, 0, NULL, NULL));
    run_phase(run, IDLE);
}

// A strip keeps the image's alignment, which the kernels' vector loads need.
static size_t strip_length(const Device *device, const Image *in) {
    size_t fitting = MIN(device->max_buffer, device->memory / 3) / pixel_size(in);
    return image_count(in) <= fitting ? image_count(in) : MAX(fitting / 128, 1) * 128;
}

static Job start(Run *run, const Image *in, Formula formula) {
    const Device *device = run->device;
    const Plan *plan = run->step->plan;
    Job job = {run, plan, in, formula, strip_length(device, in), level_count(in)};
    size_t local_bins = 8192;
    while (local_bins * sizeof(cl_uint) >= device->max_local)
        local_bins /= 2;

    run_phase(run, SETUP);
    do { // A kernel may allow a smaller work-group than its device does.
        job.group = group_width(run, plan->group);
        job.program = program_build(run, plan->options, job.levels, job.group, local_bins);
    } while (!program_allows(job.program, job.group));
    job.counts = new_buffer(device, CL_MEM_READ_WRITE, job.levels * sizeof(cl_uint), NULL);
    job.table = new_buffer(device, CL_MEM_READ_WRITE, job.levels * pixel_size(in), NULL);
    if (plan->scratch) {
        size_t bytes = coarse_items(&job, plan->count_groups) * plan->scratch(job.levels);
        job.scratch = new_buffer(device, CL_MEM_READ_WRITE, bytes, NULL);
    }
    return job;
}

// Makes `image` the strip that starts at pixel `first`. Most images are a single strip.
static void upload(Job *job, size_t first) {
    const Device *device = job->run->device;
    job->length = MIN(strip_length(device, job->in), image_count(job->in) - first);
    size_t bytes = job->length * pixel_size(job->in);
    char *from = (char *)job->in->pixels + first * pixel_size(job->in);
    if (job->image)
        CHECK(clReleaseMemObject(job->image));
    job->image = new_buffer(device, CL_MEM_READ_ONLY, bytes, from);
    run_phase(job->run, UPLOAD);
    if (!device->shares_memory)
        CHECK(clEnqueueWriteBuffer(device->queue, job->image, CL_TRUE, 0, bytes, from, 0, NULL,
                                   NULL));
    run_phase(job->run, SETUP);
}

static void count(const Job *job) {
    CHECK(clEnqueueFillBuffer(job->run->device->queue, job->counts, &(cl_uint){0}, sizeof(cl_uint),
                              0, job->levels * sizeof(cl_uint), 0, NULL, NULL));
    job->plan->count(job);
}

// The counts of an image are the sums of those of its strips. The host adds them up for the scan.
static void count_and_scan_strips(Job *job) {
    Run *run = job->run;
    size_t bytes = job->levels * sizeof(cl_uint);
    cl_uint *sums = memset(allocate(bytes, 1), 0, bytes), *own = allocate(bytes, 1);
    for (size_t first = 0; first < image_count(job->in); first += job->length) {
        upload(job, first);
        while (run_again(run))
            count(job);
        download(run, job->counts, bytes, own);
        for (size_t level = 0; level < job->levels; level++)
            sums[level] += own[level];
    }
    run_phase(run, COMPUTE);
    CHECK(clEnqueueWriteBuffer(run->device->queue, job->counts, CL_TRUE, 0, bytes, sums, 0, NULL,
                               NULL));
    job->plan->scan(job);
    run_phase(run, SETUP);
    free(sums);
    free(own);
}

static void finish(const Job *job) {
    CHECK(clReleaseMemObject(job->image));
    CHECK(clReleaseMemObject(job->counts));
    CHECK(clReleaseMemObject(job->table));
    if (job->scratch)
        CHECK(clReleaseMemObject(job->scratch));
}

void count_levels(Run *run, const Image *in, uint32_t *cumulative) {
    if (!run->step) {
        while (run_again(run))
            count_reference(in, cumulative);
        return;
    }
    Job job = start(run, in, FORMULA_ORIGINAL);
    if (job.length < image_count(in)) {
        count_and_scan_strips(&job);
    } else {
        upload(&job, 0);
        while (run_again(run)) {
            count(&job);
            job.plan->scan(&job);
        }
    }
    download(run, job.counts, (in->maxval + 1) * sizeof *cumulative, cumulative);
    finish(&job);
}

void equalize(Run *run, const Image *in, Formula formula, Image *out) {
    if (!run->step) {
        while (run_again(run))
            equalize_reference(in, formula, out);
        return;
    }
    Job job = start(run, in, formula);
    bool in_strips = job.length < image_count(in);
    if (in_strips)
        count_and_scan_strips(&job);
    for (size_t first = 0; first < image_count(in); first += job.length) {
        upload(&job, first);
        size_t bytes = job.length * pixel_size(in);
        char *to = (char *)out->pixels + first * pixel_size(in);
        job.equalized = new_buffer(run->device, CL_MEM_WRITE_ONLY, bytes, to);
        while (run_again(run)) {
            if (!in_strips) {
                count(&job);
                job.plan->scan(&job);
            }
            job.plan->map(&job);
        }
        download(run, job.equalized, bytes, to);
        CHECK(clReleaseMemObject(job.equalized));
    }
    finish(&job);
}
