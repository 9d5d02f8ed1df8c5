// This host is ../host.c with three additions: a work-item may take a block of pixels, rows may be
// padded for aligned loads, and a CPU works on the host's own arrays (zero-copy).
#include "steps.h"

// The loop runs once, unless the compiled kernel turns out to need smaller work-groups.
Program *build_by_plan(Run *run, const Image *in, Shape *shape) {
    const Plan *plan = plan_of(run);
    size_t *item = shape->item, *group = shape->group;
    item[0] = plan->item[0] / (plan->in_bytes ? pixel_size(in) : 1);
    item[1] = plan->item[1];
    Program *program;
    do {
        group[0] = group_width(run, plan->group[0]);
        group[1] = group_height(run, group[0], plan->group[1]);
        program = program_build(run,
                                "-DPIXEL_BITS=%zu -DITEM_WIDTH=%zu -DITEM_HEIGHT=%zu "
                                "-DGROUP_WIDTH=%zu -DGROUP_HEIGHT=%zu%s",
                                8 * pixel_size(in), item[0], item[1], group[0], group[1],
                                plan->no_denormals ? " -cl-denorms-are-zero" : "");
    } while (!program_allows(program, group[0] * group[1]));
    return program;
}

cl_mem new_buffer(const Device *device, cl_mem_flags flags, size_t bytes, void *host) {
    device_require(device, bytes);
    cl_int status;
    cl_mem buffer = clCreateBuffer(device->context, flags | (host ? CL_MEM_USE_HOST_PTR : 0), bytes,
                                   host, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return buffer;
}

void prepare_launch(cl_kernel kernel, const Image *in, const Shape *shape, const Arg *args,
                    size_t range[2]) {
    for (cl_uint i = 0; args[i].size; i++)
        CHECK(clSetKernelArg(kernel, i, args[i].size, args[i].value));
    range[0] = round_up(divide_up(in->width, shape->item[0]), shape->group[0]);
    range[1] = round_up(divide_up(in->height, shape->item[1]), shape->group[1]);
}

static void launch(cl_command_queue queue, cl_kernel kernel, const Image *in, const Shape *shape,
                   const Arg *args) {
    size_t range[2];
    prepare_launch(kernel, in, shape, args, range);
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, range, shape->group, 0, NULL,
                                 profile_event(kernel)));
}

void filter_by_plan(Run *run, const Image *in, const uint32_t *bit, Image *out) {
    const Plan *plan = run->step->plan;
    const Device *device = run->device;
    cl_uint pitch = row_pitch(plan, in);
    size_t size = pixel_size(in), bytes = size * pitch * in->height;
    size_t origin[3] = {0}, region[3] = {size * in->width, in->height, 1};
    bool zero_copy = device->shares_memory && pitch == in->width;

    run_phase(run, SETUP);
    Shape shape;
    Program *program = build_by_plan(run, in, &shape);
    cl_mem image = new_buffer(device, CL_MEM_READ_ONLY, bytes, zero_copy ? in->pixels : NULL);
    cl_mem result = new_buffer(device, CL_MEM_WRITE_ONLY, bytes, zero_copy ? out->pixels : NULL);
    cl_mem sums = plan->kernels[1] ? new_buffer(device, CL_MEM_READ_WRITE, 2 * bytes, NULL) : NULL;

    run_phase(run, UPLOAD);
    if (!zero_copy) // a rectangular copy spreads the rows out to their pitch
        CHECK(clEnqueueWriteBufferRect(device->queue, image, CL_TRUE, origin, origin, region,
                                       size * pitch, 0, region[0], 0, in->pixels, 0, NULL, NULL));

    Arg last = sums ? ARG(sums) : bit ? ARG(*bit) : (Arg){0};
    while (run_again(run))
        for (size_t k = 0; k < 2 && plan->kernels[k]; k++)
            launch(device->queue, program_kernel(program, plan->kernels[k]), in, &shape,
                   ARGS(ARG(image), ARG(result), ARG(in->width), ARG(in->height), ARG(pitch),
                        ARG(in->maxval), last));

    run_phase(run, DOWNLOAD);
    if (zero_copy) // reading a buffer into the array that it stands on copies nothing
        CHECK(clEnqueueReadBuffer(device->queue, result, CL_TRUE, 0, bytes, out->pixels, 0, NULL,
                                  NULL));
    else
        CHECK(clEnqueueReadBufferRect(device->queue, result, CL_TRUE, origin, origin, region,
                                      size * pitch, 0, region[0], 0, out->pixels, 0, NULL, NULL));

    run_phase(run, IDLE);
    CHECK(clReleaseMemObject(image));
    CHECK(clReleaseMemObject(result));
    if (sums)
        CHECK(clReleaseMemObject(sums));
}
