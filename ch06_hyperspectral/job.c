// The OpenCL calls of chapter 6, and the cutting of a cube into strips. Neither the host nor the
// device holds more than one strip.
#include "job.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// On a CPU, the buffer is the array `host`, and not a copy.
cl_mem new_buffer(const Job *job, size_t bytes, void *host) {
    device_require(job->device, bytes);
    bool in_place = host && job->device->shares_memory;
    cl_int status;
    cl_mem buffer = clCreateBuffer(job->device->context,
                                   CL_MEM_READ_WRITE | (in_place ? CL_MEM_USE_HOST_PTR : 0), bytes,
                                   in_place ? host : NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return buffer;
}

void clear_buffer(const Job *job, cl_mem buffer, size_t bytes) {
    CHECK(clEnqueueFillBuffer(job->device->queue, buffer, &(cl_uint){0}, sizeof(cl_uint), 0, bytes,
                              0, NULL, NULL));
}

void read_buffer(const Job *job, cl_mem buffer, size_t bytes, void *to) {
    CHECK(clEnqueueReadBuffer(job->device->queue, buffer, CL_TRUE, 0, bytes, to, 0, NULL, NULL));
}

// Mapping copies nothing: it makes the array ours to write.
void begin_upload(const Job *job, cl_mem buffer, size_t bytes) {
    if (!job->device->shares_memory)
        return;
    cl_int status;
    clEnqueueMapBuffer(job->device->queue, buffer, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0,
                       bytes, 0, NULL, NULL, &status);
    CHECK_STATUS(clEnqueueMapBuffer, status);
}

void end_upload(const Job *job, cl_mem buffer, size_t bytes, void *host) {
    cl_command_queue queue = job->device->queue;
    if (job->device->shares_memory)
        CHECK(clEnqueueUnmapMemObject(queue, buffer, host, 0, NULL, NULL));
    else
        CHECK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, bytes, host, 0, NULL, NULL));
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
    CHECK(clEnqueueNDRangeKernel(job->device->queue, kernel, 3, NULL, range, group, 0, NULL, NULL));
}

void launch(const Job *job, const char *name, size_t items, const Arg *args) {
    enqueue(job, name, (size_t[3]){items}, (size_t[]){device_group(job->device, 64), 1, 1}, args);
}

void launch_plan(const Job *job, const char *name, const size_t items[3], const Arg *args) {
    enqueue(job, name, items, (size_t[]){job->group[0], job->group[1], 1}, args);
}

bool has_wide_vectors(const Job *job) {
    cl_uint lanes;
    CHECK(clGetDeviceInfo(job->device->id, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, sizeof lanes,
                          &lanes, NULL));
    return lanes >= 16;
}

size_t strip_bytes(const Device *device) {
    return MIN((size_t)512 << 20, device ? device->max_buffer : SIZE_MAX);
}

static size_t bytes_each(const Job *job, Each each) {
    size_t window = job->settings.window;
    const size_t numbers[] = {[ONE] = 1,
                              [BANDS] = job->strip.bands,
                              [PLACES] = window * window,
                              [PARTNERS] = 2 * window * (window - 1)};
    return numbers[each] * sizeof(cl_float);
}

// The pixels of a strip. All its buffers together should take at most 1.5 times the cube's size as
// floats, though 64 MiB are always allowed. A method with windows needs at least one window's
// lines.
static size_t strip_room(const Job *job) {
    const Cube *cube = job->source;
    size_t window = job->settings.window, line = window > 1 ? cube->samples : 1;
    size_t widest = bytes_each(job, BANDS), all = widest + 2 * bytes_each(job, ONE) + 1;
    for (int i = 0; i < WORK_BUFFERS; i++) {
        widest = MAX(widest, bytes_each(job, job->plan->work[i]));
        all += bytes_each(job, job->plan->work[i]);
    }
    size_t budget = MAX(cube_pixels(cube) * cube->bands * sizeof(float) / 2 * 3, (size_t)64 << 20);
    size_t lines = MAX(MIN(budget, strip_bytes(NULL)) / all / line, 2 * window);
    lines = MAX(MIN(lines, job->device->max_buffer / widest / line), window);
    size_t room = MIN(lines * line, cube_pixels(cube));
    device_require(job->device, room * widest);
    return room;
}

void job_start(Job *job) {
    job->plan = job->run->step->plan;
    job->device = job->run->device;
    job->group[0] = device_group(job->device, job->plan->group[0]);
    job->group[1] = MIN(job->plan->group[1], job->device->max_group / job->group[0]);
    memcpy(job->item, job->plan->item, sizeof job->item);
    if (job->plan->fit)
        job->plan->fit(job);
    job->strip = (Strip){.bands = round_up(job->source->bands, MAX(job->plan->depth, 8))};
    job->room = strip_room(job);

    run_phase(job->run, SETUP);
    job->program = program_build(
        job->run,
        "-DWINDOW=%u -DGROUP_WIDTH=%zu -DGROUP_HEIGHT=%zu -DITEM_WIDTH=%zu -DITEM_HEIGHT=%zu",
        job->settings.window, job->group[0], job->group[1], job->item[0], job->item[1]);
    job->values = allocate(job->room, bytes_each(job, BANDS));
    job->flags = allocate(job->room, 1);
    job->cube = new_buffer(job, job->room * bytes_each(job, BANDS), job->values);
    job->valid = new_buffer(job, job->room, job->flags);
    for (int i = 0; i < WORK_BUFFERS && job->plan->work[i]; i++)
        job->work[i] = new_buffer(job, job->room * bytes_each(job, job->plan->work[i]), NULL);
}

// Values near the ends of a float's range would overflow or vanish in the kernels' sums. If the
// largest is outside 2^-20 to 2^limit, all are multiplied by the power of two that brings it to
// 2^limit. That is exact, and changes no winner. Returns the exponent.
static int bring_into_range(float *values, size_t count, int limit) {
    float lanes[8] = {0}, largest = 0;
    for (size_t i = 0; i < count; i += 8)
        for (size_t lane = 0; lane < 8; lane++)
            lanes[lane] = MAX(fabsf(values[i + lane]), lanes[lane]); // a NaN is passed over
    for (size_t lane = 0; lane < 8; lane++)
        largest = MAX(lanes[lane], largest);
    if (largest == 0 || (ilogbf(largest) >= -20 && ilogbf(largest) <= limit))
        return 0;
    int exponent = limit - ilogbf(largest);
    double factor = ldexp(1, exponent);
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(values[i] * factor);
    return exponent;
}

static void load_strip(Job *job) {
    size_t pixels = strip_pixels(job), pitch = job->strip.bands, bands = job->source->bands;
    run_phase(job->run, IDLE); // reading a file is none of the phases
    begin_upload(job, job->cube, pixels * pitch * sizeof(float));
    begin_upload(job, job->valid, pixels);
    job->source->read(job->source->source, job->strip.origin, pixels, job->values, pitch);

    run_phase(job->run, UPLOAD);
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        float *spectrum = job->values + pixel * pitch;
        memset(spectrum + bands, 0, (pitch - bands) * sizeof *spectrum);
        job->flags[pixel] = !isnan(*spectrum);
        if (job->by_angle) // its values will be squared
            bring_into_range(spectrum, pitch, 50);
    }
    if (!job->by_angle)
        job->exponent = bring_into_range(job->values, pixels * pitch, 100);
    end_upload(job, job->cube, pixels * pitch * sizeof(float), job->values);
    end_upload(job, job->valid, pixels, job->flags);
}

// Above and below the lines that its windows are centred on, a strip has those that they reach.
bool next_strip(Job *job) {
    Strip *strip = &job->strip;
    size_t total = cube_pixels(job->source), done = strip->origin + strip->end;
    if (done == total)
        return false;
    size_t reach = (size_t)job->settings.window / 2 * job->source->samples;
    strip->begin = MIN(done, reach);
    strip->origin = done - strip->begin;
    size_t pixels = MIN(job->room, total - strip->origin);
    strip->end = pixels - (strip->origin + pixels < total ? reach : 0);
    strip->samples = reach ? job->source->samples : pixels;
    strip->lines = pixels / strip->samples;
    job->first = job->count = 0;
    load_strip(job);
    return true;
}

// Batches bound the time of a launch, which a desktop's driver limits, and the skewers' memory.
bool next_batch(Job *job, size_t at_most) {
    size_t all = job->settings.iterations;
    job->first += job->count;
    job->count = MIN(all - job->first, at_most);
    progress((job->strip.origin + job->strip.begin) * all + strip_windows(job) * job->first,
             cube_pixels(job->source) * all);
    return job->count > 0;
}

void job_finish(Job *job) {
    run_phase(job->run, IDLE);
    const cl_mem buffers[] = {job->cube,    job->valid,   job->votes,   job->work[0],
                              job->work[1], job->work[2], job->skewers, job->parts};
    for (size_t i = 0; i < sizeof buffers / sizeof(cl_mem); i++)
        if (buffers[i])
            CHECK(clReleaseMemObject(buffers[i]));
    free(job->values);
    free(job->flags);
    free(job->counted);
}
