#include "job.h"

#include <stdlib.h>

struct Table {
    TableKind kind;
    uint32_t length;
    cl_mem buffer;
    Table *next;
};

Job job_start(Run *run) {
    run_phase(run, SETUP);
    return (Job){run, run->device, run->step->plan};
}

void job_finish(Job *job) {
    run_phase(job->run, IDLE);
    release(job->padded[0]);
    release(job->padded[1]);
    while (job->tables) {
        Table *table = job->tables;
        job->tables = table->next;
        release(table->buffer);
        free(table);
    }
    free(job->laid_out);
}

Program *step_program(Job *job) {
    if (!job->program)
        job->program = program_build(job->run, "%s", "");
    return job->program;
}

cl_kernel step_kernel(Job *job, const char *name) {
    return program_kernel(step_program(job), name);
}

cl_kernel shared_kernel(Job *job, const char *name) {
    if (!job->shared)
        job->shared = program_shared(job->run, "shared.cl");
    return program_kernel(job->shared, name);
}

static cl_mem create(const Job *job, cl_mem_flags flags, size_t bytes, const void *host) {
    device_require(job->device, bytes);
    cl_int status;
    cl_mem buffer = clCreateBuffer(job->device->context, flags, bytes, (void *)host, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return buffer;
}

cl_mem new_buffer(const Job *job, size_t points, const Complex *host) {
    return create(job, CL_MEM_READ_WRITE | (host ? CL_MEM_USE_HOST_PTR : 0),
                  points * sizeof(Complex), host);
}

cl_mem input_buffer(const Job *job, size_t points, const Complex *host) {
    return create(job, CL_MEM_READ_ONLY | (host ? CL_MEM_USE_HOST_PTR : 0),
                  points * sizeof(Complex), host);
}

void upload(const Job *job, cl_mem buffer, size_t points, const Complex *from) {
    CHECK(clEnqueueWriteBuffer(job->device->queue, buffer, CL_TRUE, 0, points * sizeof *from, from,
                               0, NULL, NULL));
}

// Reading a buffer into the array that it stands on copies nothing.
void download(const Job *job, cl_mem buffer, size_t points, Complex *to) {
    CHECK(clEnqueueReadBuffer(job->device->queue, buffer, CL_TRUE, 0, points * sizeof *to, to, 0,
                              NULL, NULL));
}

void release(cl_mem buffer) {
    if (buffer)
        CHECK(clReleaseMemObject(buffer));
}

cl_mem find_table(const Job *job, TableKind kind, uint32_t length) {
    for (const Table *table = job->tables; table; table = table->next)
        if (table->kind == kind && table->length == length)
            return table->buffer;
    return NULL;
}

cl_mem keep_table(Job *job, TableKind kind, uint32_t length, cl_mem buffer) {
    Table *table = allocate(1, sizeof *table);
    *table = (Table){kind, length, buffer, job->tables};
    job->tables = table;
    return buffer;
}

cl_mem copy_table(Job *job, TableKind kind, uint32_t length, void *data, size_t bytes) {
    cl_mem buffer = create(job, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, data);
    free(data);
    return keep_table(job, kind, length, buffer);
}

cl_mem ping_pong(PingPong *data, bool in_place) {
    if (!in_place || data->moves == 0)
        data->at = data->buffers[data->moves++ % 2];
    return data->at;
}

size_t group_for(const Job *job, cl_kernel kernel, size_t wanted) {
    do
        wanted = group_width(job->run, wanted);
    while (!device_allows(job->device, kernel, wanted));
    return wanted;
}

void launch(const Job *job, cl_kernel kernel, size_t width, size_t height, size_t group,
            const Arg *args) {
    if (job->rehearsing)
        return;
    for (cl_uint i = 0; args[i].size; i++)
        CHECK(clSetKernelArg(kernel, i, args[i].size, args[i].value));
    CHECK(clEnqueueNDRangeKernel(job->device->queue, kernel, 2, NULL,
                                 (size_t[]){round_up(width, group), height}, (size_t[]){group, 1},
                                 0, NULL, profile_event(kernel)));
}

void launch_items(const Job *job, cl_kernel kernel, size_t width, size_t height, const Arg *args) {
    launch(job, kernel, width, height, group_for(job, kernel, 128), args);
}
