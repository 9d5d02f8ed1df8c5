#include "job.h"

// The loop runs once, unless the compiled kernels turn out to need smaller work-groups.
void build_step(Job *job) {
    job->item[0] = job->plan->item[0];
    job->item[1] = job->plan->item[1];
    do {
        job->group[0] = group_width(job->run, job->plan->group[0]);
        job->group[1] = group_height(job->run, job->group[0], job->plan->group[1]);
        job->program = job->plan->build(job);
    } while (!program_allows(job->program, job->group[0] * job->group[1]));
}

cl_mem new_buffer(const Device *device, cl_mem_flags flags, size_t bytes, void *host) {
    device_require(device, bytes);
    cl_int status;
    cl_mem buffer = clCreateBuffer(device->context, flags | (host ? CL_MEM_USE_HOST_PTR : 0), bytes,
                                   host, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return buffer;
}

void prepare_launch(const Job *job, cl_kernel kernel, const Arg *args, size_t range[2]) {
    for (cl_uint i = 0; args[i].size; i++)
        CHECK(clSetKernelArg(kernel, i, args[i].size, args[i].value));
    range[0] = round_up(divide_up(job->in.width, job->item[0]), job->group[0]);
    range[1] = round_up(divide_up(job->in.height, job->item[1]), job->group[1]);
}

// profile_event() is NULL without --profile.
void launch(const Job *job, const char *name, const Arg *args) {
    cl_kernel kernel = program_kernel(job->program, name);
    size_t range[2];
    prepare_launch(job, kernel, args, range);
    CHECK(clEnqueueNDRangeKernel(job->run->device->queue, kernel, 2, NULL, range, job->group, 0,
                                 NULL, profile_event(kernel)));
}

// run_phase() and run_again() are the stopwatch behind --time, and without --repeat the loop runs
// once. A CPU works on the host's own arrays, which is called zero-copy.
void filter_on_device(Job *job) {
    Run *run = job->run;
    const Device *device = run->device;
    size_t bytes = image_count(&job->in) * pixel_size(&job->in);
    void *in = job->in.pixels, *out = job->out.pixels;

    run_phase(run, SETUP);
    build_step(job);
    job->image = new_buffer(device, CL_MEM_READ_ONLY, bytes, device->shares_memory ? in : NULL);
    job->result = new_buffer(device, CL_MEM_WRITE_ONLY, bytes, device->shares_memory ? out : NULL);
    if (job->plan->has_partial)
        job->partial = new_buffer(device, CL_MEM_READ_WRITE, 2 * bytes, NULL);

    run_phase(run, UPLOAD);
    if (!device->shares_memory)
        CHECK(
            clEnqueueWriteBuffer(device->queue, job->image, CL_TRUE, 0, bytes, in, 0, NULL, NULL));

    while (run_again(run))
        job->plan->launch(job);

    run_phase(run, DOWNLOAD); // reading a buffer into the array that it stands on copies nothing
    CHECK(clEnqueueReadBuffer(device->queue, job->result, CL_TRUE, 0, bytes, out, 0, NULL, NULL));

    run_phase(run, IDLE);
    CHECK(clReleaseMemObject(job->image));
    CHECK(clReleaseMemObject(job->result));
    if (job->plan->has_partial)
        CHECK(clReleaseMemObject(job->partial));
}
