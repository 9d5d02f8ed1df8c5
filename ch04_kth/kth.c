// The OpenCL host of chapter 4. The list is uploaded once. The search keeps its state on the
// device, so the host can queue many kernels without waiting for any of them.
#include "kth.h"

#include "device.h"

#include <math.h>

enum { DIGIT_BITS = 11 };

// As in kernels/keys.h.
typedef struct {
    cl_ulong key;
    cl_uint count, rank, found, unused;
} Search;

typedef struct {
    Device *device;
    const List *list;
    Program *program;
    size_t group;
    cl_mem values, search;
    cl_mem work[2]; // the step's own
} Job;

struct Plan {
    size_t group[2];                  // work-items in a work-group, on a CPU and on a GPU: GROUP
    void (*prepare)(Job *job);        // makes job->work
    Search (*search)(const Job *job); // carries job->search to its end, and reads it
};

static cl_mem new_buffer(const Job *job, cl_mem_flags flags, size_t bytes, void *host) {
    device_require(job->device, bytes);
    cl_int status;
    cl_mem buffer = clCreateBuffer(job->device->context, flags | (host ? CL_MEM_USE_HOST_PTR : 0),
                                   bytes, host, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return buffer;
}

static void launch(const Job *job, const char *name, size_t items, size_t group, const Arg *args) {
    cl_kernel kernel = program_kernel(job->program, name);
    for (cl_uint i = 0; args[i].size; i++)
        CHECK(clSetKernelArg(kernel, i, args[i].size, args[i].value));
    size_t range = round_up(items, group);
    CHECK(
        clEnqueueNDRangeKernel(job->device->queue, kernel, 1, NULL, &range, &group, 0, NULL, NULL));
}

static Search read_search(const Job *job) {
    Search search;
    CHECK(clEnqueueReadBuffer(job->device->queue, job->search, CL_TRUE, 0, sizeof search, &search,
                              0, NULL, NULL));
    return search;
}

static size_t list_bytes(const List *list) {
    return list->count * type_size(list->type);
}

// The slides' Q: how many chunks the list is cut into.
static cl_uint chunk_count(const List *list) {
    return (cl_uint)ceil(sqrt((double)list->count));
}

static void medians_prepare(Job *job) {
    size_t size = type_size(job->list->type);
    job->work[0] = new_buffer(job, CL_MEM_READ_WRITE, list_bytes(job->list), NULL);
    job->work[1] = new_buffer(job, CL_MEM_READ_WRITE, chunk_count(job->list) * size, NULL);
}

static Search medians_search(const Job *job) {
    cl_mem v = job->work[0], m = job->work[1]; // the slides' names
    cl_uint q = chunk_count(job->list);
    // The kernels use up their list, and there may be another K to find.
    CHECK(clEnqueueCopyBuffer(job->device->queue, job->values, v, 0, 0, list_bytes(job->list), 0,
                              NULL, NULL));
    for (size_t left = job->list->count;;) {
        for (int round = 0; round < 4; round++) { // look at the flags only now and then
            launch(job, "Kelem", q, job->group, ARGS(ARG(v), ARG(m), ARG(q), ARG(job->search)));
            launch(job, "Median", 1, 1, ARGS(ARG(v), ARG(m), ARG(q), ARG(job->search)));
        }
        Search search = read_search(job);
        if (search.found)
            return search;
        if (search.count >= left)
            fail("the kernels neither found the element nor shortened the list");
        left = search.count;
    }
}

static void radix_prepare(Job *job) {
    job->work[0] = new_buffer(job, CL_MEM_READ_WRITE, sizeof(cl_uint) << DIGIT_BITS, NULL);
}

static Search radix_search(const Job *job) {
    cl_mem counts = job->work[0];
    cl_uint count = job->list->count;
    size_t groups = MIN(8 * job->device->units, divide_up(count, 4 << DIGIT_BITS));
    for (cl_uint open = 8 * type_size(job->list->type); open > 0; open -= MIN(open, DIGIT_BITS)) {
        CHECK(clEnqueueFillBuffer(job->device->queue, counts, &(cl_uint){0}, sizeof(cl_uint), 0,
                                  sizeof(cl_uint) << DIGIT_BITS, 0, NULL, NULL));
        launch(job, "count_digits", groups * job->group, job->group,
               ARGS(ARG(job->values), ARG(count), ARG(open), ARG(counts), ARG(job->search)));
        launch(job, "choose_digit", 1, 1, ARGS(ARG(open), ARG(counts), ARG(job->search)));
    }
    return read_search(job);
}

// clang-format off
const Step kth_ladder[] = {
    {"original", "kth_1_original.cl", "the slides' median of medians: Kelem and Median in turn",
     0, &(Plan){{1, 32}, medians_prepare, medians_search}},
    {"radix", "kth_2_radix.cl", "histograms find the answer's digits, and nothing is moved",
     ON_CPU | ON_GPU, &(Plan){{1, 256}, radix_prepare, radix_search}},
    {0}};
// clang-format on

static void select_on_device(Run *run, const List *list, size_t count, const uint32_t *ranks,
                             uint64_t *keys) {
    const Plan *plan = run->step->plan;
    Device *device = run->device;
    Job job = {device, list, .group = device_group(device, plan->group[!device->is_cpu])};
    run_phase(run, SETUP);
    job.program = program_build(
        run, "-DKEY_BITS=%zu -DIS_SIGNED=%d -DIS_FLOAT=%d -DGROUP=%zu -DDIGIT_BITS=%d",
        8 * type_size(list->type), list->type != U32, list->type == F32 || list->type == F64,
        job.group, DIGIT_BITS);
    job.values = new_buffer(&job, CL_MEM_READ_ONLY, list_bytes(list),
                            device->shares_memory ? list->values : NULL);
    job.search = new_buffer(&job, CL_MEM_READ_WRITE, sizeof(Search), NULL);
    plan->prepare(&job);

    run_phase(run, UPLOAD);
    if (!device->shares_memory)
        CHECK(clEnqueueWriteBuffer(device->queue, job.values, CL_TRUE, 0, list_bytes(list),
                                   list->values, 0, NULL, NULL));
    while (run_again(run)) {
        for (size_t i = 0; i < count; i++) {
            Search start = {.count = list->count, .rank = ranks[i]};
            CHECK(clEnqueueWriteBuffer(device->queue, job.search, CL_FALSE, 0, sizeof start, &start,
                                       0, NULL, NULL));
            keys[i] = plan->search(&job).key;
        }
    }

    const cl_mem buffers[] = {job.values, job.search, job.work[0], job.work[1]};
    for (size_t i = 0; i < sizeof buffers / sizeof(cl_mem); i++)
        if (buffers[i])
            CHECK(clReleaseMemObject(buffers[i]));
}

void select_keys(Run *run, const List *list, size_t count, const uint32_t *ranks, uint64_t *keys) {
    if (run->step)
        select_on_device(run, list, count, ranks, keys);
    else
        while (run_again(run))
            for (size_t i = 0; i < count; i++)
                keys[i] = select_reference(list, ranks[i]);
}
