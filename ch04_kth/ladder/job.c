#include "job.h"

enum { LEAST_RUN = 8192 }; // the values that repay a work-group's start

static cl_mem create(Job *job, size_t bytes, void *host) {
    device_require(job->device, bytes);
    cl_int status;
    cl_mem_flags flags = host ? CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR : CL_MEM_READ_WRITE;
    cl_mem buffer = clCreateBuffer(job->device->context, flags, bytes, host, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return job->buffers[job->buffer_count++] = buffer;
}

cl_mem new_buffer(Job *job, size_t bytes) {
    return create(job, bytes, NULL);
}

size_t bytes_of(const Job *job, size_t values) {
    return values * type_size(job->list->type);
}

void launch(const Job *job, const char *name, size_t groups, const Arg *args) {
    cl_kernel kernel = program_kernel(job->program, name);
    for (cl_uint i = 0; args[i].size; i++)
        CHECK(clSetKernelArg(kernel, i, args[i].size, args[i].value));
    size_t group = groups == ONE_ITEM ? 1 : job->group, range = MAX(groups, 1) * group;
    CHECK(clEnqueueNDRangeKernel(job->device->queue, kernel, 1, NULL, &range, &group, 0, NULL,
                                 profile_event(kernel)));
}

size_t runs_of(const Job *job, size_t length) {
    return MIN(8 * job->device->units, divide_up(length, LEAST_RUN));
}

void read_buffer(const Job *job, cl_mem buffer, size_t bytes, void *to) {
    CHECK(clEnqueueReadBuffer(job->device->queue, buffer, CL_TRUE, 0, bytes, to, 0, NULL, NULL));
}

Search read_search(const Job *job) {
    Search search;
    read_buffer(job, job->search, sizeof search, &search);
    return search;
}

Search begin_search(const Job *job, cl_uint rank) {
    Search search = whole_list(job->list, rank);
    CHECK(clEnqueueWriteBuffer(job->device->queue, job->search, CL_TRUE, 0, sizeof search, &search,
                               0, NULL, NULL));
    return search;
}

uint64_t found_key(Search search) {
    if (!is_found(search))
        fail("the kernels ended without finding the element");
    return search.low;
}

// A CPU reads the list where it lies (zero-copy).
void job_start(Job *job, Run *run, const List *list) {
    const Plan *plan = run->step->plan;
    const Device *device = run->device;
    *job = (Job){plan, device, list, .group = plan->group[!device->is_cpu], .length = list->count};
    run_phase(run, SETUP);
    while (plan->tiled && ITEM_BYTES * job->group >= device->max_local)
        job->group /= 2;
    job->program = build_for(run, list->type, &job->group);
    size_t bytes = bytes_of(job, job->length);
    job->values = create(job, bytes, device->shares_memory ? list->values : NULL);
    job->search = new_buffer(job, sizeof(Search));
}

void upload(const Job *job) {
    if (!job->device->shares_memory)
        CHECK(clEnqueueWriteBuffer(job->device->queue, job->values, CL_TRUE, 0,
                                   bytes_of(job, job->length), job->list->values, 0, NULL, NULL));
}

void job_finish(const Job *job) {
    for (size_t i = 0; i < job->buffer_count; i++)
        CHECK(clReleaseMemObject(job->buffers[i]));
}
