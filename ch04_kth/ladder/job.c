#include "job.h"

#include "kth.h"

#include <stdlib.h>

enum { LEAST_RUN = 8192 }; // the values that repay a work-group's start

static void select_by_reference(Run *run, const List *list, const Query *query, uint64_t *keys) {
    while (run_again(run)) {
        for (size_t i = 0; i < query->count; i++) {
            List copy = as_integers(list, I64);
            keys[i] = select_reference(copy.values, copy.count, query->ranks[i]);
            keys[i] += sign_bit(list->type);
            free(copy.values);
        }
    }
}

void select_keys(Run *run, const List *list, const Query *query, uint64_t *keys) {
    if (!run->step) {
        select_by_reference(run, list, query, keys);
        return;
    }
    const Plan *plan = run->step->plan;
    Job job = {
        run, run->device, list, list->count, *query, keys, plan->group[!run->device->is_cpu]};
    run_phase(run, SETUP);
    plan->host(&job);
    for (size_t i = 0; i < job.buffer_count; i++)
        CHECK(clReleaseMemObject(job.buffers[i]));
}

// A kernel may allow fewer work-items than its device, which shows only after the build.
void build_for_keys(Job *job, const char *options) {
    Type type = job->list->type;
    do {
        job->group = group_width(job->run, job->group);
        job->program = program_build(
            job->run, "-DKEY_BITS=%zu -DIS_SIGNED=%d -DIS_FLOAT=%d -DGROUP=%zu%s",
            8 * type_size(type), type != U32, type == F32 || type == F64, job->group, options);
    } while (!program_allows(job->program, job->group));
    job->search = new_buffer(job, sizeof(Search));
}

size_t bytes_of(const Job *job, size_t values) {
    return values * type_size(job->list->type);
}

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

// A CPU reads the list where it lies (zero-copy).
void upload(Job *job) {
    size_t bytes = bytes_of(job, job->length);
    job->values = create(job, bytes, job->device->shares_memory ? job->list->values : NULL);
    run_phase(job->run, UPLOAD);
    if (!job->device->shares_memory)
        write_buffer(job, job->values, bytes, job->list->values);
}

void clear_buffer(const Job *job, cl_mem buffer, size_t bytes) {
    CHECK(clEnqueueFillBuffer(job->device->queue, buffer, &(cl_uint){0}, sizeof(cl_uint), 0, bytes,
                              0, NULL, NULL));
}

void write_buffer(const Job *job, cl_mem buffer, size_t bytes, const void *from) {
    CHECK(clEnqueueWriteBuffer(job->device->queue, buffer, CL_TRUE, 0, bytes, from, 0, NULL, NULL));
}

void read_buffer(const Job *job, cl_mem buffer, size_t bytes, void *to) {
    CHECK(clEnqueueReadBuffer(job->device->queue, buffer, CL_TRUE, 0, bytes, to, 0, NULL, NULL));
}

bool job_again(Job *job) {
    if (job->runs++ > 0)
        job->query.trace = NULL;
    return run_again(job->run);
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

Search read_search(const Job *job) {
    Search search;
    read_buffer(job, job->search, sizeof search, &search);
    return search;
}

uint64_t found_key(Search search) {
    if (!is_found(search))
        fail("the kernels ended without finding the element");
    return search.low;
}

void require_progress(bool found, size_t before, size_t after) {
    if (!found && (after == 0 || after >= before))
        fail("the kernels neither found the element nor shortened the list");
}
