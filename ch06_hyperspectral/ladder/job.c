#include "job.h"

#include <stdio.h>
#include <string.h>

// In a step whose groups have two dimensions, --group is for the kernel that has the tile.
static size_t plain_group(const Job *job) {
    return job->run->step->groups.dimensions == 1 ? group_width(job->run, 64)
                                                  : device_group(job->device, 64);
}

// A kernel may allow fewer work-items than its device. It is then built again for smaller groups.
void job_build(Job *job, const char *options) {
    const Plan *plan = job->run->step->plan;
    run_phase(job->run, SETUP);
    do {
        job->group[0] = group_width(job->run, plan->group[0]);
        size_t most = group_height(job->run, job->group[0], plan->group[1]);
        job->group[1] = job->run->group[0] ? most : plan->group[1];
        while (job->group[1] > most) // a tile's sides stay powers of 2
            job->group[1] /= 2;
        const char *names[] = {"WINDOW", "GROUP_WIDTH", "GROUP_HEIGHT", "ITEM_WIDTH",
                               "ITEM_HEIGHT"};
        size_t values[] = {job->settings.window, job->group[0], job->group[1], job->item[0],
                           job->item[1]};
        char macros[256] = "", *end = macros;
        for (size_t i = 0; i < COUNT(names); i++)
            if (strstr(plan->macros, names[i]))
                end += sprintf(end, "-D%s=%zu ", names[i], values[i]);
        job->program = program_build(job->run, "%s%s", macros, options);
    } while (!program_allows(job->program, MAX(job->group[0] * job->group[1], plain_group(job))));
}

static cl_mem create(const Device *device, cl_mem_flags flags, size_t bytes, void *host) {
    cl_int status;
    cl_mem buffer = clCreateBuffer(device->context, flags, bytes, host, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return buffer;
}

cl_mem new_buffer(Job *job, size_t numbers) {
    device_require(job->device, numbers * sizeof(cl_float));
    return job->buffers[job->buffer_count++] =
               create(job->device, CL_MEM_READ_WRITE, numbers * sizeof(cl_float), NULL);
}

cl_mem upload(const Job *job, void *host, size_t bytes) {
    const Device *device = job->device;
    device_require(device, bytes);
    if (host && device->shares_memory)
        return create(device, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, bytes, host);
    cl_mem buffer = create(device, CL_MEM_READ_ONLY, bytes, NULL);
    if (host)
        CHECK(clEnqueueWriteBuffer(device->queue, buffer, CL_TRUE, 0, bytes, host, 0, NULL, NULL));
    return buffer;
}

void clear_buffer(const Job *job, cl_mem buffer, size_t numbers) {
    CHECK(clEnqueueFillBuffer(job->device->queue, buffer, &(cl_uint){0}, sizeof(cl_uint), 0,
                              numbers * sizeof(cl_uint), 0, NULL, NULL));
}

void read_buffer(const Job *job, cl_mem buffer, size_t bytes, void *to) {
    CHECK(clEnqueueReadBuffer(job->device->queue, buffer, CL_TRUE, 0, bytes, to, 0, NULL, NULL));
}

void *map_pinned(const Device *device, size_t bytes, cl_mem *buffer) {
    cl_int status;
    *buffer = create(device, CL_MEM_ALLOC_HOST_PTR, bytes, NULL);
    void *array = clEnqueueMapBuffer(device->queue, *buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                     bytes, 0, NULL, NULL, &status);
    CHECK_STATUS(clEnqueueMapBuffer, status);
    return array;
}

void release_pinned(const Device *device, cl_mem buffer, void *array) {
    CHECK(clEnqueueUnmapMemObject(device->queue, buffer, array, 0, NULL, NULL));
    CHECK(clFinish(device->queue));
    CHECK(clReleaseMemObject(buffer));
}

static void enqueue(const Job *job, const char *name, const size_t items[3], const size_t group[3],
                    Arg first, const Arg *args) {
    cl_kernel kernel = program_kernel(job->program, name);
    CHECK(clSetKernelArg(kernel, 0, first.size, first.value));
    for (cl_uint i = 0; args[i].size; i++)
        CHECK(clSetKernelArg(kernel, 1 + i, args[i].size, args[i].value));
    size_t range[3];
    for (int axis = 0; axis < 3; axis++)
        range[axis] = round_up(MAX(items[axis], 1), group[axis]);
    CHECK(clEnqueueNDRangeKernel(job->device->queue, kernel, 3, NULL, range, group, 0, NULL,
                                 profile_event(kernel)));
}

void launch(const Job *job, const char *name, size_t items, const Arg *args) {
    enqueue(job, name, (size_t[3]){items}, (size_t[]){plain_group(job), 1, 1}, ARG(job->strip),
            args);
}

void launch_plan(const Job *job, const char *name, const size_t items[3], const Arg *args) {
    enqueue(job, name, items, (size_t[]){job->group[0], job->group[1], 1}, ARG(job->strip), args);
}

void launch_pixels(const Job *job, const char *name, const Arg *args) {
    enqueue(job, name, (size_t[3]){job->pixels}, (size_t[]){job->group[0], 1, 1}, ARG(job->pixels),
            args);
}

void tally(const Job *job, cl_int pixel, uint32_t votes) {
    if ((cl_uint)pixel < job->pixels)
        job->strip_votes[pixel] += votes;
    else if (pixel != NO_PIXEL)
        fail("a window voted for pixel %d, which is outside the image", pixel);
}

void add_votes(const Job *job, cl_mem counters) {
    const Strips *strips = &job->strips;
    run_phase(job->run, DOWNLOAD);
    if (counters)
        read_buffer(job, counters, job->pixels * sizeof *job->votes, job->strip_votes);
    for (size_t at = 0, to = strips->corner; at < job->pixels;
         at += strips->length, to += strips->samples)
        for (size_t i = 0; i < strips->length; i++)
            job->votes[to + i] += job->strip_votes[at + i];
}
