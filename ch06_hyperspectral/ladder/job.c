#include "job.h"

#include "ring.h"

static cl_mem create(const Job *job, cl_mem_flags access, size_t bytes, void *host) {
    device_require(job->device, bytes);
    cl_int status;
    cl_mem_flags flags = access | (host ? CL_MEM_USE_HOST_PTR : 0);
    cl_mem buffer = clCreateBuffer(job->device->context, flags, bytes, host, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return buffer;
}

cl_mem new_buffer(Job *job, size_t numbers) {
    return job->buffers[job->buffer_count++] =
               create(job, CL_MEM_READ_WRITE, numbers * sizeof(cl_float), NULL);
}

cl_mem upload(const Job *job, void *host, size_t bytes) {
    if (job->device->shares_memory)
        return create(job, CL_MEM_READ_ONLY, bytes, host);
    cl_mem buffer = create(job, CL_MEM_READ_ONLY, bytes, NULL);
    CHECK(clEnqueueWriteBuffer(job->device->queue, buffer, CL_TRUE, 0, bytes, host, 0, NULL, NULL));
    return buffer;
}

void clear_votes(const Job *job, cl_mem counters) {
    CHECK(clEnqueueFillBuffer(job->device->queue, counters, &(cl_uint){0}, sizeof(cl_uint), 0,
                              strip_pixels(job->strip) * sizeof(cl_uint), 0, NULL, NULL));
}

void read_buffer(const Job *job, cl_mem buffer, size_t bytes, void *to) {
    CHECK(clEnqueueReadBuffer(job->device->queue, buffer, CL_TRUE, 0, bytes, to, 0, NULL, NULL));
}

static void enqueue(const Job *job, const char *name, const size_t items[3], const size_t group[3],
                    const Arg *args) {
    cl_kernel kernel = program_kernel(job->program, name);
    CHECK(clSetKernelArg(kernel, 0, sizeof job->strip, &job->strip));
    for (cl_uint i = 0; args[i].size; i++)
        CHECK(clSetKernelArg(kernel, 1 + i, args[i].size, args[i].value));
    size_t range[3];
    for (int axis = 0; axis < 3; axis++)
        range[axis] = round_up(MAX(items[axis], 1), group[axis]);
    CHECK(clEnqueueNDRangeKernel(job->device->queue, kernel, 3, NULL, range, group, 0, NULL,
                                 profile_event(kernel)));
}

// In a step whose groups have two dimensions, --group is for the kernel that has the tile.
static size_t plain_group(const Job *job) {
    return job->run->step->groups.dimensions == 1 ? group_width(job->run, 64)
                                                  : device_group(job->device, 64);
}

void launch(const Job *job, const char *name, size_t items, const Arg *args) {
    enqueue(job, name, (size_t[3]){items}, (size_t[]){plain_group(job), 1, 1}, args);
}

void launch_plan(const Job *job, const char *name, const size_t items[3], const Arg *args) {
    enqueue(job, name, items, (size_t[]){job->group[0], job->group[1], 1}, args);
}

static void build(Job *job, uint32_t window, const char *options) {
    const Plan *plan = job->run->step->plan;
    do {
        job->group[0] = group_width(job->run, plan->group[0]);
        size_t most = group_height(job->run, job->group[0], plan->group[1]);
        job->group[1] = job->run->group[0] ? most : plan->group[1];
        while (job->group[1] > most) // a tile's sides stay powers of 2
            job->group[1] /= 2;
        job->program = program_build(
            job->run,
            "-DWINDOW=%u -DGROUP_WIDTH=%zu -DGROUP_HEIGHT=%zu -DITEM_WIDTH=%zu -DITEM_HEIGHT=%zu%s",
            window, job->group[0], job->group[1], job->item[0], job->item[1], options);
    } while (!program_allows(job->program, MAX(job->group[0] * job->group[1], plain_group(job))));
}

Job job_start(Run *run, uint32_t window, size_t item_width, size_t item_height,
              const char *options) {
    Job job = {run, run->device, .item = {item_width, item_height}};
    run_phase(run, SETUP);
    build(&job, window, options);
    return job;
}

void job_load(Job *job, const Strips *strips) {
    const Piece *piece = &strips->piece;
    size_t pixels = strip_pixels(piece->strip);
    run_phase(job->run, UPLOAD);
    job->strip = piece->strip;
    job->cube = strips->ring
                    ? strips->ring->cube
                    : upload(job, piece->values, pixels * job->strip.bands * sizeof(cl_float));
    job->valid = upload(job, piece->valid, pixels);
    run_phase(job->run, SETUP);
}

void job_unload(Job *job) {
    run_phase(job->run, IDLE);
    if (job->device->shares_memory) // else it is the ring's
        CHECK(clReleaseMemObject(job->cube));
    CHECK(clReleaseMemObject(job->valid));
    while (job->buffer_count > 0)
        CHECK(clReleaseMemObject(job->buffers[--job->buffer_count]));
}
