// The slides' design ("Histogram Equalization (implementare)"), which is --variant original.
// Kernel 1 counts the pixels at or below each grey level, and kernel 2 gives each pixel its new
// level. The counts stay on the device between the two.
#include "histogram.h"
#include "program.h"

// kernels/include/levels.h explains the macros. A work-group has 64 work-items, if it may.
static Program *build(Run *run, const Image *in, size_t *group) {
    Program *program;
    do {
        *group = group_width(run, 64);
        program = program_build(run, "-DLEVELS=%zu -DGROUP=%zu -DLOCAL_BINS=%zu", level_count(in),
                                *group, local_bins(run->device->max_local));
    } while (!program_allows(program, *group));
    return program;
}

static cl_mem new_buffer(const Device *device, cl_mem_flags flags, size_t bytes) {
    device_require(device, bytes);
    cl_int status;
    cl_mem buffer = clCreateBuffer(device->context, flags, bytes, NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return buffer;
}

// Kernel 1 has one work-item for each grey level. It adds to `n`, which is therefore cleared first.
static void launch_count(cl_command_queue queue, const Program *program, size_t group,
                         const Image *in, cl_mem image, cl_mem n) {
    cl_uint length = image_count(in), zero = 0;
    size_t levels = level_count(in);
    CHECK(
        clEnqueueFillBuffer(queue, n, &zero, sizeof zero, 0, levels * sizeof zero, 0, NULL, NULL));

    cl_kernel count = program_kernel(program, "count");
    CHECK(clSetKernelArg(count, 0, sizeof(cl_mem), &image));
    CHECK(clSetKernelArg(count, 1, sizeof(cl_uint), &length));
    CHECK(clSetKernelArg(count, 2, sizeof(cl_mem), &n));
    CHECK(clEnqueueNDRangeKernel(queue, count, 1, NULL, &levels, &group, 0, NULL,
                                 profile_event(count)));
}

// Kernel 2 has one work-item for each pixel.
static void launch_map(cl_command_queue queue, const Program *program, size_t group,
                       const Image *in, cl_uint formula, cl_mem image, cl_mem n, cl_mem equalized) {
    cl_uint length = image_count(in);
    size_t range = round_up(length, group);
    cl_kernel map = program_kernel(program, "map");
    CHECK(clSetKernelArg(map, 0, sizeof(cl_mem), &image));
    CHECK(clSetKernelArg(map, 1, sizeof(cl_mem), &equalized));
    CHECK(clSetKernelArg(map, 2, sizeof(cl_uint), &length));
    CHECK(clSetKernelArg(map, 3, sizeof(cl_mem), &n));
    CHECK(clSetKernelArg(map, 4, sizeof(cl_uint), &in->maxval));
    CHECK(clSetKernelArg(map, 5, sizeof(cl_uint), &formula));
    CHECK(clEnqueueNDRangeKernel(queue, map, 1, NULL, &range, &group, 0, NULL, profile_event(map)));
}

void equalize_original(Run *run, const Image *in, Formula formula, const uint32_t *given,
                       Image *out) {
    cl_command_queue queue = run->device->queue;
    size_t bytes = image_count(in) * pixel_size(in), n_bytes = level_count(in) * sizeof(cl_uint);

    run_phase(run, SETUP);
    size_t group;
    Program *program = build(run, in, &group);
    cl_mem image = new_buffer(run->device, CL_MEM_READ_ONLY, bytes);
    cl_mem n = new_buffer(run->device, CL_MEM_READ_WRITE, n_bytes); // the slides' name
    cl_mem equalized = new_buffer(run->device, CL_MEM_WRITE_ONLY, bytes);

    run_phase(run, UPLOAD);
    CHECK(clEnqueueWriteBuffer(queue, image, CL_TRUE, 0, bytes, in->pixels, 0, NULL, NULL));
    if (given)
        CHECK(clEnqueueWriteBuffer(queue, n, CL_TRUE, 0, n_bytes, given, 0, NULL, NULL));

    // Every pixel must be counted before the first is mapped. The queue's order sees to that.
    while (run_again(run)) {
        if (!given)
            launch_count(queue, program, group, in, image, n);
        launch_map(queue, program, group, in, formula, image, n, equalized);
    }

    run_phase(run, DOWNLOAD);
    CHECK(clEnqueueReadBuffer(queue, equalized, CL_TRUE, 0, bytes, out->pixels, 0, NULL, NULL));

    run_phase(run, IDLE);
    CHECK(clReleaseMemObject(image));
    CHECK(clReleaseMemObject(n));
    CHECK(clReleaseMemObject(equalized));
}

// `histogram count` is kernel 1 alone, and reads its counts back.
void count_original(Run *run, const Image *in, uint32_t *cumulative) {
    cl_command_queue queue = run->device->queue;
    size_t bytes = image_count(in) * pixel_size(in), n_bytes = level_count(in) * sizeof(cl_uint);

    run_phase(run, SETUP);
    size_t group;
    Program *program = build(run, in, &group);
    cl_mem image = new_buffer(run->device, CL_MEM_READ_ONLY, bytes);
    cl_mem n = new_buffer(run->device, CL_MEM_READ_WRITE, n_bytes);

    run_phase(run, UPLOAD);
    CHECK(clEnqueueWriteBuffer(queue, image, CL_TRUE, 0, bytes, in->pixels, 0, NULL, NULL));

    while (run_again(run))
        launch_count(queue, program, group, in, image, n);

    run_phase(run, DOWNLOAD);
    CHECK(clEnqueueReadBuffer(queue, n, CL_TRUE, 0, n_bytes, cumulative, 0, NULL, NULL));

    run_phase(run, IDLE);
    CHECK(clReleaseMemObject(image));
    CHECK(clReleaseMemObject(n));
}
