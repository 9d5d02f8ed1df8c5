#include "job.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_ARGS = 16 };

struct Launch {
    cl_kernel kernel;
    Buffer *out;
    size_t range[2], group[2];
    Arg args[MAX_ARGS];
    uint64_t values[MAX_ARGS]; // copies of the arguments, since the caller's do not last
    Launch *next;
};

struct Table {
    const char *name;
    uint32_t length;
    cl_mem memory;
    Table *next;
};

Job *job_start(Run *run, Shape shape) {
    run_phase(run, SETUP);
    size_t points = shape_points(&shape);
    Job *job = allocate(1, sizeof *job);
    *job = (Job){run, run->device, shape, {points, CL_MEM_READ_ONLY}, {{points}, {points}}};
    job->data = (PingPong){&job->input, job->pair};
    job->end = &job->launches;
    return job;
}

cl_kernel step_kernel(const Job *job, const char *name) {
    return program_kernel(program_build(job->run, "%s", ""), name);
}

cl_kernel file_kernel(const Job *job, const char *file, const char *name) {
    bool is_own = strcmp(file, job->run->step->file) == 0;
    return is_own ? step_kernel(job, name) : program_kernel(program_shared(job->run, file), name);
}

size_t group_for(const Job *job, cl_kernel kernel, size_t wanted) {
    do
        wanted = group_width(job->run, wanted);
    while (!device_allows(job->device, kernel, wanted));
    return wanted;
}

static cl_mem new_memory(const Job *job, cl_mem_flags flags, size_t bytes, void *host) {
    device_require(job->device, bytes);
    cl_int status;
    cl_mem memory = clCreateBuffer(job->device->context, flags, bytes, host, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return memory;
}

static void create(const Job *job, Buffer *buffer) {
    cl_mem_flags flags = buffer->flags | (buffer->host ? CL_MEM_USE_HOST_PTR : 0);
    if (!buffer->memory)
        buffer->memory = new_memory(job, flags, buffer->points * sizeof(Complex), buffer->host);
}

void upload(const Job *job, Buffer *buffer, size_t points, const Complex *from) {
    create(job, buffer);
    CHECK(clEnqueueWriteBuffer(job->device->queue, buffer->memory, CL_TRUE, 0,
                               points * sizeof *from, from, 0, NULL, NULL));
}

// Reading a buffer into the array that it stands on copies nothing.
void download(const Job *job, const Buffer *buffer, size_t points, Complex *to) {
    CHECK(clEnqueueReadBuffer(job->device->queue, buffer->memory, CL_TRUE, 0, points * sizeof *to,
                              to, 0, NULL, NULL));
}

cl_mem *table_place(Job *job, const char *name, uint32_t length) {
    for (Table *table = job->tables; table; table = table->next)
        if (strcmp(table->name, name) == 0 && table->length == length)
            return &table->memory;
    Table *table = allocate(1, sizeof *table);
    *table = (Table){name, length, NULL, job->tables};
    job->tables = table;
    return &table->memory;
}

cl_mem copy_table(const Job *job, void *cells, size_t bytes) {
    cl_mem memory = new_memory(job, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, cells);
    free(cells);
    return memory;
}

Route ping_pong(PingPong *data, bool in_place) {
    Buffer *in = data->at, *pair = data->pair;
    if (!in_place || in->flags & CL_MEM_READ_ONLY)
        data->at = in == &pair[0] ? &pair[1] : &pair[0];
    return (Route){in, data->at};
}

void add_launch(Job *job, cl_kernel kernel, Route route, size_t width, size_t height, size_t group,
                const Arg *args) {
    Launch *launch = allocate(1, sizeof *launch);
    *launch = (Launch){kernel, route.out, {round_up(width, group), height}, {group, 1}};
    launch->args[0] = ARG(route.in->memory); // its address, so the memory may be created later
    launch->args[1] = ARG(route.out->memory);
    for (size_t i = 2; args->size; i++, args++) {
        void *copy = args->value ? memcpy(&launch->values[i], args->value, args->size) : NULL;
        launch->args[i] = (Arg){args->size, copy};
    }
    *job->end = launch;
    job->end = &launch->next;
}

void add_items(Job *job, cl_kernel kernel, Route route, size_t width, size_t height,
               const Arg *args) {
    add_launch(job, kernel, route, width, height, group_for(job, kernel, 128), args);
}

static void enqueue(const Job *job, const Launch *launch) {
    for (cl_uint i = 0; launch->args[i].size; i++)
        CHECK(clSetKernelArg(launch->kernel, i, launch->args[i].size, launch->args[i].value));
    CHECK(clEnqueueNDRangeKernel(job->device->queue, launch->kernel, 2, NULL, launch->range,
                                 launch->group, 0, NULL, profile_event(launch->kernel)));
}

void launch_now(Job *job, Launch **link) {
    for (Launch *launch; (launch = *link); free(launch)) {
        create(job, launch->out);
        enqueue(job, launch);
        *link = launch->next;
    }
    job->end = link;
}

// On a CPU, the input and the buffer where the data ends are the host's own arrays.
void job_run(Job *job, const Complex *in, Complex *out, size_t points) {
    Run *run = job->run;
    bool zero_copy = job->device->shares_memory;
    job->input.host = zero_copy ? (Complex *)in : NULL;
    create(job, &job->input);
    job->data.at->points = points;
    job->data.at->host = zero_copy ? out : NULL;
    for (const Launch *launch = job->launches; launch; launch = launch->next)
        create(job, launch->out);

    run_phase(run, UPLOAD);
    if (!zero_copy)
        upload(job, &job->input, job->input.points, in);
    while (run_again(run))
        for (int call = 0; call < MAX(run->queued, 1); call++)
            for (const Launch *launch = job->launches; launch; launch = launch->next)
                enqueue(job, launch);
    run_phase(run, DOWNLOAD);
    download(job, job->data.at, points, out);
    job_finish(job);
}

void job_finish(Job *job) {
    run_phase(job->run, IDLE);
    Buffer buffers[] = {job->input,     job->pair[0],   job->pair[1],
                        job->padded[0], job->padded[1], job->picture};
    for (size_t i = 0; i < COUNT(buffers); i++)
        if (buffers[i].memory)
            CHECK(clReleaseMemObject(buffers[i].memory));
    for (Table *table; (table = job->tables); free(table)) {
        CHECK(clReleaseMemObject(table->memory));
        job->tables = table->next;
    }
    for (Launch *launch; (launch = job->launches); free(launch))
        job->launches = launch->next;
    free(job);
}
