// The slides' design ("Filtre Gauss", "Filtre Sobel"), which is --variant original. Each filter
// makes the moves of every OpenCL host: build, allocate, upload, launch, download and release.
//
// run_phase() and run_again() are the stopwatch behind --time. Without --repeat, the body of
// `while (run_again(run))` runs once. profile_event() is NULL without --profile.
#include "filters.h"
#include "program.h"

// Compiles the step's kernel file, with the -D options as its macros. A work-group has 32 x 8
// work-items, or those of --group. The loop runs once, unless the compiled kernels allow fewer.
static Program *build(Run *run, const Image *in, size_t group[2]) {
    Program *program;
    do {
        group[0] = group_width(run, 32);
        group[1] = group_height(run, group[0], 8);
        program = program_build(run,
                                "-DPIXEL_BITS=%zu -DITEM_WIDTH=1 -DITEM_HEIGHT=1 "
                                "-DGROUP_WIDTH=%zu -DGROUP_HEIGHT=%zu",
                                8 * pixel_size(in), group[0], group[1]);
    } while (!program_allows(program, group[0] * group[1]));
    return program;
}

// A buffer is memory that kernels can reach. The flags say what they may do with it.
static cl_mem new_buffer(const Device *device, cl_mem_flags flags, size_t bytes) {
    device_require(device, bytes);
    cl_int status;
    cl_mem buffer = clCreateBuffer(device->context, flags, bytes, NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return buffer;
}

// Every kernel of this chapter starts with these six arguments.
static void set_images(cl_kernel kernel, cl_mem image, cl_mem result, const Image *in) {
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &image));
    CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &result));
    CHECK(clSetKernelArg(kernel, 2, sizeof(cl_uint), &in->width));
    CHECK(clSetKernelArg(kernel, 3, sizeof(cl_uint), &in->height));
    CHECK(clSetKernelArg(kernel, 4, sizeof(cl_uint), &in->width)); // from one row to the next
    CHECK(clSetKernelArg(kernel, 5, sizeof(cl_uint), &in->maxval));
}

// One kernel, with one work-item for each pixel.
void gauss_original(Run *run, const Image *in, Image *out) {
    cl_command_queue queue = run->device->queue;
    size_t bytes = image_count(in) * pixel_size(in), group[2];

    run_phase(run, SETUP);
    cl_kernel gauss = program_kernel(build(run, in, group), "gauss");
    cl_mem image = new_buffer(run->device, CL_MEM_READ_ONLY, bytes);
    cl_mem blurred = new_buffer(run->device, CL_MEM_WRITE_ONLY, bytes);
    set_images(gauss, image, blurred, in);

    run_phase(run, UPLOAD);
    CHECK(clEnqueueWriteBuffer(queue, image, CL_TRUE, 0, bytes, in->pixels, 0, NULL, NULL));

    // The range must be a whole number of work-groups, so some work-items lie outside the image.
    // A launch only puts the kernel in the queue, and returns at once.
    size_t range[2] = {round_up(in->width, group[0]), round_up(in->height, group[1])};
    while (run_again(run))
        CHECK(clEnqueueNDRangeKernel(queue, gauss, 2, NULL, range, group, 0, NULL,
                                     profile_event(gauss)));

    // The queue works in order, and CL_TRUE makes this call wait for its own end.
    run_phase(run, DOWNLOAD);
    CHECK(clEnqueueReadBuffer(queue, blurred, CL_TRUE, 0, bytes, out->pixels, 0, NULL, NULL));

    run_phase(run, IDLE);
    CHECK(clReleaseMemObject(image));
    CHECK(clReleaseMemObject(blurred));
}

// Two kernels in turn. The first leaves Dx in a buffer that the host never sees, and the second
// finds Dy and the magnitude. Dx has a sign and may be four times white, so it has twice the bytes.
void sobel_original(Run *run, const Image *in, Image *out) {
    cl_command_queue queue = run->device->queue;
    size_t bytes = image_count(in) * pixel_size(in), group[2];

    run_phase(run, SETUP);
    Program *program = build(run, in, group);
    cl_kernel sobel_dx = program_kernel(program, "sobel_dx");
    cl_kernel sobel_magnitude = program_kernel(program, "sobel_magnitude");
    cl_mem image = new_buffer(run->device, CL_MEM_READ_ONLY, bytes);
    cl_mem dx = new_buffer(run->device, CL_MEM_READ_WRITE, 2 * bytes);
    cl_mem edges = new_buffer(run->device, CL_MEM_WRITE_ONLY, bytes);
    set_images(sobel_dx, image, edges, in);
    CHECK(clSetKernelArg(sobel_dx, 6, sizeof(cl_mem), &dx));
    set_images(sobel_magnitude, image, edges, in);
    CHECK(clSetKernelArg(sobel_magnitude, 6, sizeof(cl_mem), &dx));

    run_phase(run, UPLOAD);
    CHECK(clEnqueueWriteBuffer(queue, image, CL_TRUE, 0, bytes, in->pixels, 0, NULL, NULL));

    size_t range[2] = {round_up(in->width, group[0]), round_up(in->height, group[1])};
    while (run_again(run)) {
        CHECK(clEnqueueNDRangeKernel(queue, sobel_dx, 2, NULL, range, group, 0, NULL,
                                     profile_event(sobel_dx)));
        CHECK(clEnqueueNDRangeKernel(queue, sobel_magnitude, 2, NULL, range, group, 0, NULL,
                                     profile_event(sobel_magnitude)));
    }

    run_phase(run, DOWNLOAD);
    CHECK(clEnqueueReadBuffer(queue, edges, CL_TRUE, 0, bytes, out->pixels, 0, NULL, NULL));

    run_phase(run, IDLE);
    CHECK(clReleaseMemObject(image));
    CHECK(clReleaseMemObject(dx));
    CHECK(clReleaseMemObject(edges));
}

// The slides only name "Bitsplicing". Its host is that of Gauss, with one more argument.
void bitplane_original(Run *run, const Image *in, uint32_t bit, Image *out) {
    cl_command_queue queue = run->device->queue;
    size_t bytes = image_count(in) * pixel_size(in), group[2];

    run_phase(run, SETUP);
    cl_kernel bitplane = program_kernel(build(run, in, group), "bitplane");
    cl_mem image = new_buffer(run->device, CL_MEM_READ_ONLY, bytes);
    cl_mem plane = new_buffer(run->device, CL_MEM_WRITE_ONLY, bytes);
    set_images(bitplane, image, plane, in);
    CHECK(clSetKernelArg(bitplane, 6, sizeof(cl_uint), &bit));

    run_phase(run, UPLOAD);
    CHECK(clEnqueueWriteBuffer(queue, image, CL_TRUE, 0, bytes, in->pixels, 0, NULL, NULL));

    size_t range[2] = {round_up(in->width, group[0]), round_up(in->height, group[1])};
    while (run_again(run))
        CHECK(clEnqueueNDRangeKernel(queue, bitplane, 2, NULL, range, group, 0, NULL,
                                     profile_event(bitplane)));

    run_phase(run, DOWNLOAD);
    CHECK(clEnqueueReadBuffer(queue, plane, CL_TRUE, 0, bytes, out->pixels, 0, NULL, NULL));

    run_phase(run, IDLE);
    CHECK(clReleaseMemObject(image));
    CHECK(clReleaseMemObject(plane));
}
