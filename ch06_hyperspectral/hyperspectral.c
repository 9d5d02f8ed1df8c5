// The OpenCL host of chapter 6. The device finds each window's winner, and the host counts the
// votes, as in the document: two windows may pick one pixel, and it had no atomics to settle that.
#include "hyperspectral.h"

#include "device.h"

#include <string.h>

typedef struct {
    Device *device;
    Program *program;
    cl_uint lines, samples, bands, window;
    size_t pixels;
    cl_mem cube, valid, winners;
    cl_mem work[3]; // the step's own
} Job;

struct Plan {
    void (*prepare)(Job *job);       // makes job->work
    void (*enqueue)(const Job *job); // fills job->winners
};

static cl_mem new_buffer(const Job *job, cl_mem_flags flags, size_t bytes, void *host) {
    device_require(job->device, bytes);
    cl_int status;
    cl_mem buffer = clCreateBuffer(job->device->context, flags | (host ? CL_MEM_USE_HOST_PTR : 0),
                                   bytes, host, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return buffer;
}

static cl_mem upload(const Job *job, size_t bytes, void *host) {
    if (job->device->shares_memory)
        return new_buffer(job, CL_MEM_READ_ONLY, bytes, host);
    cl_mem buffer = new_buffer(job, CL_MEM_READ_ONLY, bytes, NULL);
    CHECK(clEnqueueWriteBuffer(job->device->queue, buffer, CL_TRUE, 0, bytes, host, 0, NULL, NULL));
    return buffer;
}

// A buffer with `each` floats or indices for every pixel.
static cl_mem work_buffer(const Job *job, size_t each) {
    return new_buffer(job, CL_MEM_READ_WRITE, job->pixels * each * sizeof(cl_float), NULL);
}

// Every kernel's arguments start with the cube's shape.
static void launch(const Job *job, const char *name, size_t items, const Arg *args) {
    cl_kernel kernel = program_kernel(job->program, name);
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_uint), &job->lines));
    CHECK(clSetKernelArg(kernel, 1, sizeof(cl_uint), &job->samples));
    CHECK(clSetKernelArg(kernel, 2, sizeof(cl_uint), &job->bands));
    for (cl_uint i = 0; args[i].size; i++)
        CHECK(clSetKernelArg(kernel, 3 + i, args[i].size, args[i].value));
    size_t group = device_group(job->device, 64), range = round_up(items, group);
    CHECK(
        clEnqueueNDRangeKernel(job->device->queue, kernel, 1, NULL, &range, &group, 0, NULL, NULL));
}

static void original_prepare(Job *job) {
    size_t places = (size_t)job->window * job->window;
    job->work[0] = work_buffer(job, places);
    job->work[1] = work_buffer(job, job->bands);
    job->work[2] = work_buffer(job, places);
}

static void original_enqueue(const Job *job) {
    cl_mem windows = job->work[0], vectors = job->work[1], sums = job->work[2];
    launch(job, "find_windows", job->pixels, ARGS(ARG(job->valid), ARG(windows)));
    for (cl_uint place = 0; place < job->window * job->window; place++) {
        launch(job, "generate_vectors", job->pixels,
               ARGS(ARG(job->cube), ARG(windows), ARG(place), ARG(vectors)));
        launch(job, "accumulate_distance", job->pixels,
               ARGS(ARG(job->cube), ARG(windows), ARG(place), ARG(vectors), ARG(sums)));
    }
    launch(job, "find_maximum", job->pixels, ARGS(ARG(windows), ARG(sums), ARG(job->winners)));
}

// How many later pixels can share a window with a given one: 40 for a window of 5.
static size_t partner_count(const Job *job) {
    return 2 * (size_t)job->window * (job->window - 1);
}

static void pairs_prepare(Job *job) {
    job->work[0] = work_buffer(job, round_up(job->bands, 16));
    job->work[1] = work_buffer(job, partner_count(job));
}

static void pairs_enqueue(const Job *job) {
    cl_mem units = job->work[0], angles = job->work[1];
    launch(job, "normalise", job->pixels, ARGS(ARG(job->cube), ARG(job->valid), ARG(units)));
    launch(job, "pair_angles", job->pixels * partner_count(job),
           ARGS(ARG(units), ARG(job->valid), ARG(angles)));
    launch(job, "vote", job->pixels, ARGS(ARG(angles), ARG(job->valid), ARG(job->winners)));
}

// clang-format off
const Step amee_ladder[] = {
    {"original", "amee_1_original.cl", "the document's four kernels, over W x W iterations",
     0, &(Plan){original_prepare, original_enqueue}},
    {"pairs", "amee_2_pairs.cl", "each pair's angle is found once, for all the windows that hold it",
     ON_CPU | ON_GPU, &(Plan){pairs_prepare, pairs_enqueue}},
    {0}};
// clang-format on

static void count_votes(const int32_t *winners, size_t pixels, uint32_t *votes) {
    memset(votes, 0, pixels * sizeof *votes);
    for (size_t centre = 0; centre < pixels; centre++) {
        if (winners[centre] == NO_PIXEL)
            continue;
        if ((size_t)winners[centre] >= pixels)
            fail("window %zu voted for pixel %d, which is outside the image", centre,
                 winners[centre]);
        votes[winners[centre]]++;
    }
}

void amee(Run *run, const Cube *cube, uint32_t window, int32_t *winners, uint32_t *votes) {
    size_t pixels = cube_pixels(cube);
    if (!run->step) {
        while (run_again(run)) {
            amee_reference(cube, window, winners);
            count_votes(winners, pixels, votes);
        }
        return;
    }
    const Plan *plan = run->step->plan;
    Job job = {run->device, NULL, cube->lines, cube->samples, cube->bands, window, pixels};
    run_phase(run, SETUP);
    job.program = program_build(run, "-DWINDOW=%u", window);
    job.winners = work_buffer(&job, 1);
    plan->prepare(&job);

    run_phase(run, UPLOAD);
    job.cube = upload(&job, pixels * cube->bands * sizeof(float), cube->values);
    job.valid = upload(&job, pixels, cube->valid);
    while (run_again(run)) {
        plan->enqueue(&job);
        CHECK(clEnqueueReadBuffer(job.device->queue, job.winners, CL_TRUE, 0,
                                  pixels * sizeof *winners, winners, 0, NULL, NULL));
        count_votes(winners, pixels, votes);
    }

    const cl_mem buffers[] = {job.cube,    job.valid,   job.winners,
                              job.work[0], job.work[1], job.work[2]};
    for (size_t i = 0; i < sizeof buffers / sizeof(cl_mem); i++)
        if (buffers[i])
            CHECK(clReleaseMemObject(buffers[i]));
}
