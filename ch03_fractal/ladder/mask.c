// How every method starts: upload the image, binarise it into a mask, and survey the mask's rows.
#include "job.h"

static void upload_strip(Job *job, cl_uint top) {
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
        upload_strip(job, top);
        run_phase(job->run, COMPUTE);
    }
    return MIN(job->strip, job->figure->image.height - top);
}

// A CPU reads the image where it lies. The copy for a packed mask may come in strips, and has rows
// that start at multiples of 16 pixels, which is what a GPU needs to load 16 at once.
void upload_image(Job *job) {
    const Image *image = &job->figure->image;
    size_t size = pixel_size(image);
    job->pitch = job->packed && !job->in_place ? round_up(image->width, 16) : image->width;
    size_t fitting = job->run->device->max_buffer / (job->pitch * size);
    job->strip = job->packed && fitting < image->height ? MAX(fitting / 8 * 8, 8) : image->height;
    job->image =
        create_buffer(job, CL_MEM_READ_ONLY | (job->in_place ? CL_MEM_USE_HOST_PTR : 0),
                      size * job->pitch * job->strip, job->in_place ? image->pixels : NULL);
    run_phase(job->run, UPLOAD);
    if (!job->in_place)
        upload_strip(job, 0);
    run_phase(job->run, SETUP);
}

size_t mask_columns(const Job *job, cl_uint width) {
    return job->packed ? divide_up(width, 32) : width;
}

Mask new_mask(Job *job, cl_uint width, cl_uint height) {
    size_t row_bytes = mask_columns(job, width) * (job->packed ? sizeof(cl_uint) : 1);
    return (Mask){new_buffer(job, row_bytes * height), width, height};
}

void start_mask(Job *job) {
    build_step(job);
    if (job->packed && is_narrow(&job->figure->image))
        transpose(job);
    else
        upload_image(job);
    const Image *image = &job->figure->image;
    job->mask = new_mask(job, image->width, image->height);
    job->device_rows = new_buffer(job, image->height * sizeof(Row));
    job->rows = allocate(image->height, sizeof(Row));
}

Sizes possible_sizes(const Job *job, SizeRule *rule) {
    uint32_t longer = MAX(job->figure->image.width, job->figure->image.height);
    return job->figure->sizes.count ? job->figure->sizes : rule(longer, longer);
}

static void binarise(Job *job) {
    const Mask *mask = &job->mask;
    cl_uint threshold = job->figure->threshold, dark = job->figure->dark;
    if (!job->packed)
        launch(
            job, "binarise", mask->width, mask->height,
            ARGS(ARG(job->image), ARG(mask->width), ARG(threshold), ARG(dark), ARG(mask->cells)));
    else if (job->narrow)
        upload_transposed_mask(job);
    else
        for (cl_uint top = 0; top < mask->height; top += job->strip)
            launch(job, "binarise", mask_columns(job, mask->width), need_strip(job, top),
                   ARGS(ARG(job->image), ARG(mask->width), ARG(job->pitch), ARG(threshold),
                        ARG(mask->cells), ARG(top)));
}

bool survey_again(Job *job, SizeRule *rule, Points *points) {
    const Mask *mask = &job->mask;
    while (run_again(job->run)) {
        binarise(job);
        launch_kernel(job, program_kernel(job->surveyor, "survey"), mask->height, 1,
                      ARGS(MASK(mask), ARG(job->device_rows)));
        read_buffer(job, job->device_rows, mask->height * sizeof(Row), job->rows);
        Survey all = {0};
        for (cl_uint y = 0; y < mask->height; y++)
            survey_add(&all, job->rows[y], y);
        job->all = all;
        *points = choose_sizes(job->figure, rule, all);
        if (points->sizes.count > 0)
            return true;
    }
    return false;
}
