#include "job.h"

#include "narrow.h"

#include <stdlib.h>

static cl_mem create(Job *job, cl_mem_flags flags, size_t bytes, void *host) {
    device_require(job->run->device, bytes);
    cl_int status;
    cl_mem buffer = clCreateBuffer(job->run->device->context, flags, bytes, host, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return job->buffers[job->buffer_count++] = buffer;
}

cl_mem new_buffer(Job *job, size_t bytes) {
    return create(job, CL_MEM_READ_WRITE, bytes, NULL);
}

void *pinned_array(Job *job, size_t bytes) {
    cl_int status;
    job->pinned = create(job, CL_MEM_ALLOC_HOST_PTR, bytes, NULL);
    job->mapped = clEnqueueMapBuffer(job->run->device->queue, job->pinned, CL_TRUE,
                                     CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, NULL, NULL, &status);
    CHECK_STATUS(clEnqueueMapBuffer, status);
    return job->mapped;
}

size_t mask_columns(const Job *job, cl_uint width) {
    return job->plan->packed ? divide_up(width, 32) : width;
}

Mask new_mask(Job *job, cl_uint width, cl_uint height) {
    size_t row_bytes = mask_columns(job, width) * (job->plan->packed ? sizeof(cl_uint) : 1);
    return (Mask){new_buffer(job, row_bytes * height), width, height};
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

void launch(const Job *job, const char *name, size_t columns, size_t rows, const Arg *args) {
    cl_kernel kernel = program_kernel(job->program, name);
    for (cl_uint i = 0; args[i].size; i++)
        CHECK(clSetKernelArg(kernel, i, args[i].size, args[i].value));
    size_t range[2] = {round_up(columns, job->group), rows}, group[2] = {job->group, 1};
    CHECK(clEnqueueNDRangeKernel(job->run->device->queue, kernel, 2, NULL, range, group, 0, NULL,
                                 profile_event(kernel)));
}

static void upload(Job *job, cl_uint top) {
    const Image *image = &job->figure->image;
    size_t size = pixel_size(image), row_bytes = image->width * size;
    size_t rows = MIN(job->strip, image->height - top);
    CHECK(clEnqueueWriteBufferRect(job->run->device->queue, job->image, CL_TRUE,
                                   (size_t[]){0, 0, 0}, (size_t[]){0, top, 0},
                                   (size_t[]){row_bytes, rows, 1}, job->pitch * size, 0, row_bytes,
                                   0, image->pixels, 0, NULL, NULL));
    job->top = top;
}

cl_uint need_strip(Job *job, cl_uint top) {
    if (job->top != top) {
        run_phase(job->run, UPLOAD);
        upload(job, top);
        run_phase(job->run, COMPUTE);
    }
    return MIN(job->strip, job->figure->image.height - top);
}

// A CPU reads the image where it lies. A copy gets rows that start at multiples of 16 pixels, which
// is what a GPU needs to load 16 at once.
static void make_image(Job *job, bool in_place) {
    const Image *image = &job->figure->image;
    size_t size = pixel_size(image);
    job->pitch = in_place ? image->width : round_up(image->width, 16);
    size_t fitting = job->run->device->max_buffer / (job->pitch * size);
    job->strip = fitting >= image->height ? image->height : MAX(fitting / 8 * 8, 8);
    job->image = create(job, CL_MEM_READ_ONLY | (in_place ? CL_MEM_USE_HOST_PTR : 0),
                        size * job->pitch * job->strip, in_place ? image->pixels : NULL);
    run_phase(job->run, UPLOAD);
    if (!in_place)
        upload(job, 0);
    run_phase(job->run, SETUP);
}

void job_start(Job *job, Run *run, const Figure *figure) {
    const Device *device = run->device;
    const Image *image = &figure->image;
    *job = (Job){.plan = run->step->plan, .run = run, .figure = figure};
    run_phase(run, SETUP);
    size_t size = pixel_size(image);
    bool in_place = device->shares_memory && !job->plan->tiles &&
                    image_count(image) * size <= device->max_buffer;
    do {
        job->group = group_width(run, job->plan->group[!device->is_cpu]);
        job->program = program_build(run, "-DPIXEL_BITS=%zu -DDARK=%d -DBLOCK=%d -DGROUP=%zu",
                                     8 * size, figure->dark, in_place ? 64 : 16, job->group);
    } while (!program_allows(job->program, job->group));
    if (job->plan->packed && is_narrow(image)) {
        job->narrow = figure;
        job->turned = transposed(figure);
        job->figure = &job->turned;
    } else {
        make_image(job, in_place);
    }
}

void job_finish(Job *job) {
    run_phase(job->run, IDLE);
    if (job->pinned)
        CHECK(clEnqueueUnmapMemObject(job->run->device->queue, job->pinned, job->mapped, 0, NULL,
                                      NULL));
    CHECK(clFinish(job->run->device->queue));
    for (size_t i = 0; i < job->buffer_count; i++)
        CHECK(clReleaseMemObject(job->buffers[i]));
    free(job->rows);
}

void survey_start(Job *job) {
    const Image *image = &job->figure->image;
    job->mask = new_mask(job, image->width, image->height);
    job->device_rows = new_buffer(job, image->height * sizeof(Row));
    job->rows = allocate(image->height, sizeof(Row));
}

static void binarise(Job *job) {
    const Mask *mask = &job->mask;
    if (job->narrow) {
        uint32_t *bits = transposed_mask(job->narrow);
        write_buffer(job, mask->cells, mask_columns(job, mask->width) * mask->height * sizeof *bits,
                     bits);
        free(bits);
        return;
    }
    for (cl_uint top = 0; top < mask->height; top += job->strip)
        launch(job, "binarise", mask_columns(job, mask->width), need_strip(job, top),
               ARGS(ARG(job->image), ARG(mask->width), ARG(job->pitch), ARG(job->figure->threshold),
                    ARG(mask->cells), ARG(top)));
}

Survey survey(Job *job) {
    const Mask *mask = &job->mask;
    binarise(job);
    launch(job, "survey", mask->height, 1,
           ARGS(ARG(mask->cells), ARG(mask->width), ARG(mask->height), ARG(job->device_rows)));
    read_buffer(job, job->device_rows, mask->height * sizeof(Row), job->rows);
    return add_up_rows(job->rows, mask->height);
}
