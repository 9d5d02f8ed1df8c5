// Runs a step: its program, its buffers and its launches.
#include "job.h"

#include <stdlib.h>

Points run_step(Run *run, const Figure *figure) {
    const Device *device = run->device;
    size_t bytes = image_count(&figure->image) * pixel_size(&figure->image);
    Job job = {run, figure, .packed = run->step->plan->mask == BITS,
               .in_place = device->shares_memory && bytes <= device->max_buffer};
    run_phase(run, SETUP);
    Points points = run->step->plan->host(&job);
    run_phase(run, IDLE);
    for (size_t i = 0; i < job.buffer_count; i++)
        CHECK(clReleaseMemObject(job.buffers[i]));
    free(job.rows);
    return points;
}

// bytes.h and bits.h explain the macros. A kernel that takes a group of any size reads no GROUP.
static Program *build(const Job *job) {
    size_t bits = 8 * pixel_size(&job->figure->image);
    const char *pixel = bits == 8 ? "uchar" : "ushort";
    if (job->packed)
        return program_build(job->run, "-DPIXEL_BITS=%zu -DDARK=%d -DBLOCK=%d -DGROUP=%zu", bits,
                             job->figure->dark, job->in_place ? 64 : 16, job->group);
    if (job->run->step->groups.sizes == ANY_SIZE)
        return program_build(job->run, "-DPIXEL=%s", pixel);
    return program_build(job->run, "-DPIXEL=%s -DGROUP=%zu", pixel, job->group);
}

// A kernel may allow smaller work-groups than its device does, which shows only once it is built.
void build_step(Job *job) {
    Run *run = job->run;
    do {
        job->group = group_width(run, run->step->plan->group[!run->device->is_cpu]);
        job->program = build(job);
        job->surveyor = job->packed ? job->program : program_shared(run, "survey.cl");
    } while (!program_allows(job->program, job->group) ||
             !program_allows(job->surveyor, job->group));
}

cl_mem create_buffer(Job *job, cl_mem_flags flags, size_t bytes, void *host) {
    device_require(job->run->device, bytes);
    cl_int status;
    cl_mem buffer = clCreateBuffer(job->run->device->context, flags, bytes, host, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return job->buffers[job->buffer_count++] = buffer;
}

cl_mem new_buffer(Job *job, size_t bytes) {
    return create_buffer(job, CL_MEM_READ_WRITE, bytes, NULL);
}

void write_buffer(const Job *job, cl_mem buffer, size_t bytes, const void *from) {
    CHECK(clEnqueueWriteBuffer(job->run->device->queue, buffer, CL_TRUE, 0, bytes, from, 0, NULL,
                               NULL));
}

void read_buffer(const Job *job, cl_mem buffer, size_t bytes, void *to) {
    CHECK(
        clEnqueueReadBuffer(job->run->device->queue, buffer, CL_TRUE, 0, bytes, to, 0, NULL, NULL));
}

void clear_buffer(const Job *job, cl_mem buffer, size_t bytes) {
    CHECK(clEnqueueFillBuffer(job->run->device->queue, buffer, &(cl_uint){0}, sizeof(cl_uint), 0,
                              bytes, 0, NULL, NULL));
}

void read_counts(const Job *job, cl_mem counts, Points *points) {
    cl_uint counted[MAX_SIZES];
    read_buffer(job, counts, sizeof counted, counted);
    for (size_t i = 0; i < points->sizes.count; i++)
        points->measures[i] = counted[i];
}

void launch_kernel(const Job *job, cl_kernel kernel, size_t columns, size_t rows, const Arg *args) {
    for (cl_uint i = 0; args[i].size; i++)
        CHECK(clSetKernelArg(kernel, i, args[i].size, args[i].value));
    size_t range[2] = {round_up(columns, job->group), rows}, group[2] = {job->group, 1};
    CHECK(clEnqueueNDRangeKernel(job->run->device->queue, kernel, 2, NULL, range, group, 0, NULL,
                                 profile_event(kernel)));
}

void launch(const Job *job, const char *name, size_t columns, size_t rows, const Arg *args) {
    launch_kernel(job, program_kernel(job->program, name), columns, rows, args);
}
