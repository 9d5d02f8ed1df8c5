// The document's design (section 5.3), which is --variant original. AMEE comes first, as four
// kernels and a count on the host. KPPI shares its first kernel, and PPI comes last.
#include "hyperspectral.h"
#include "program.h"

#include <stdlib.h>
#include <string.h>

// A cube on the device.
typedef struct {
    const Device *device;
    Program *program;
    size_t group; // work-items in a work-group
    Strip strip;  // the cube's size
    cl_mem cube;  // the document's image_vector
    cl_mem valid;
} Job;

static cl_mem new_buffer(const Job *job, size_t bytes) {
    device_require(job->device, bytes);
    cl_int status;
    cl_mem buffer = clCreateBuffer(job->device->context, CL_MEM_READ_WRITE, bytes, NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return buffer;
}

static void write_buffer(const Job *job, cl_mem buffer, size_t bytes, const void *from) {
    CHECK(clEnqueueWriteBuffer(job->device->queue, buffer, CL_TRUE, 0, bytes, from, 0, NULL, NULL));
}

static void read_buffer(const Job *job, cl_mem buffer, size_t bytes, void *to) {
    CHECK(clEnqueueReadBuffer(job->device->queue, buffer, CL_TRUE, 0, bytes, to, 0, NULL, NULL));
}

// Every kernel's first argument is the cube's size.
static cl_kernel kernel_named(const Job *job, const char *name) {
    cl_kernel kernel = program_kernel(job->program, name);
    CHECK(clSetKernelArg(kernel, 0, sizeof(Strip), &job->strip));
    return kernel;
}

// The document launches 100 blocks of 100 threads. This launches as many work-items as are needed.
static void launch(const Job *job, cl_kernel kernel, size_t items) {
    size_t range = round_up(items, job->group);
    CHECK(clEnqueueNDRangeKernel(job->device->queue, kernel, 1, NULL, &range, &job->group, 0, NULL,
                                 profile_event(kernel)));
}

// Builds the kernels and uploads the cube. kernels/include/strip.h explains the macros.
static Job start(Run *run, const Piece *piece, uint32_t window) {
    Job job = {run->device, .strip = piece->strip};
    size_t pixels = strip_pixels(job.strip), bytes = pixels * job.strip.bands * sizeof(cl_float);
    run_phase(run, SETUP);
    do {
        job.group = group_width(run, 64);
        job.program = program_build(
            run, "-DWINDOW=%u -DGROUP_WIDTH=%zu -DGROUP_HEIGHT=1 -DITEM_WIDTH=1 -DITEM_HEIGHT=1",
            window, job.group);
    } while (!program_allows(job.program, job.group));
    job.cube = new_buffer(&job, bytes);
    job.valid = new_buffer(&job, pixels);

    run_phase(run, UPLOAD);
    write_buffer(&job, job.cube, bytes, piece->values);
    write_buffer(&job, job.valid, pixels, piece->valid);
    run_phase(run, SETUP);
    return job;
}

static void finish(const Job *job) {
    CHECK(clReleaseMemObject(job->cube));
    CHECK(clReleaseMemObject(job->valid));
}

// 5.3, "calculo de ventanas": a work-item for each window lists its pixels.
static void find_windows(const Job *job, cl_mem windows) {
    cl_kernel kernel = kernel_named(job, "find_windows");
    CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &job->valid));
    CHECK(clSetKernelArg(kernel, 2, sizeof(cl_mem), &windows));
    launch(job, kernel, strip_windows(job->strip));
}

// AMEE. Every kernel has one work-item for each window.
void amee_original(Run *run, const Piece *piece, uint32_t window, uint32_t *votes) {
    Job job = start(run, piece, window);
    size_t count = strip_windows(job.strip), places = (size_t)window * window;
    cl_mem windows = new_buffer(&job, count * places * sizeof(cl_int));            // ventana_vector
    cl_mem vectors = new_buffer(&job, count * job.strip.bands * sizeof(cl_float)); // gen_vector
    cl_mem sums = new_buffer(&job, count * places * sizeof(cl_float));             // ventana_res
    cl_mem winners = new_buffer(&job, count * sizeof(cl_int));
    cl_int *picked = allocate(count, sizeof *picked);

    while (run_again(run)) {
        find_windows(&job, windows);

        // There is one iteration for each place of a window.
        for (cl_uint place = 0; place < places; place++) {
            // 5.3.1, "Generacion de vectores": copy the spectrum at that place.
            cl_kernel generate = kernel_named(&job, "generate_vectors");
            CHECK(clSetKernelArg(generate, 1, sizeof(cl_mem), &job.cube));
            CHECK(clSetKernelArg(generate, 2, sizeof(cl_mem), &windows));
            CHECK(clSetKernelArg(generate, 3, sizeof(cl_uint), &place));
            CHECK(clSetKernelArg(generate, 4, sizeof(cl_mem), &vectors));
            launch(&job, generate, count);

            // 5.3.2, "Calculo de la distancia acumulada": add up its angles to the other pixels.
            cl_kernel accumulate = kernel_named(&job, "accumulate_distance");
            CHECK(clSetKernelArg(accumulate, 1, sizeof(cl_mem), &job.cube));
            CHECK(clSetKernelArg(accumulate, 2, sizeof(cl_mem), &windows));
            CHECK(clSetKernelArg(accumulate, 3, sizeof(cl_uint), &place));
            CHECK(clSetKernelArg(accumulate, 4, sizeof(cl_mem), &vectors));
            CHECK(clSetKernelArg(accumulate, 5, sizeof(cl_mem), &sums));
            launch(&job, accumulate, count);
        }

        // 5.3.3, "Obtencion de distancias maximas": find the pixel with the largest sum.
        cl_kernel maximum = kernel_named(&job, "find_maximum");
        CHECK(clSetKernelArg(maximum, 1, sizeof(cl_mem), &windows));
        CHECK(clSetKernelArg(maximum, 2, sizeof(cl_mem), &sums));
        CHECK(clSetKernelArg(maximum, 3, sizeof(cl_mem), &winners));
        launch(&job, maximum, count);

        read_buffer(&job, winners, count * sizeof *picked, picked);
        count_votes(job.strip, picked, NULL, count, votes);
    }

    free(picked);
    CHECK(clReleaseMemObject(windows));
    CHECK(clReleaseMemObject(vectors));
    CHECK(clReleaseMemObject(sums));
    CHECK(clReleaseMemObject(winners));
    finish(&job);
}

// The "proceso lineal" of 5.3.3. Two windows may pick one pixel, and the document had no atomics to
// settle that, so the host counts. Each pixel listed gets one vote, or as many as `times` says.
void count_votes(Strip strip, const int32_t *picked, const uint32_t *times, size_t count,
                 uint32_t *votes) {
    memset(votes, 0, strip_pixels(strip) * sizeof *votes);
    for (size_t i = 0; i < count; i++) {
        if (picked[i] == NO_PIXEL)
            continue;
        if ((size_t)picked[i] >= strip_pixels(strip))
            fail("a window voted for pixel %d, which is outside the image", picked[i]);
        votes[picked[i]] += times ? times[i] : 1;
    }
}

// KPPI has the same windows. In each iteration a window gets a random vector, and tallies the two
// places whose pixels lie at its ends.
void kppi_original(Run *run, const Piece *piece, uint32_t window, Batch batch, uint32_t *votes) {
    Job job = start(run, piece, window);
    size_t count = strip_windows(job.strip), cells = count * window * window;
    cl_mem windows = new_buffer(&job, cells * sizeof(cl_int));                     // ventana_vector
    cl_mem vectors = new_buffer(&job, count * job.strip.bands * sizeof(cl_float)); // gen_vector
    cl_mem tallies = new_buffer(&job, cells * sizeof(cl_uint));                    // ventana_res
    cl_int *listed = allocate(cells, sizeof *listed);
    cl_uint *times = allocate(cells, sizeof *times), zero = 0;

    while (run_again(run)) {
        find_windows(&job, windows);
        CHECK(clEnqueueFillBuffer(job.device->queue, tallies, &zero, sizeof zero, 0,
                                  cells * sizeof zero, 0, NULL, NULL));
        for (cl_uint iteration = batch.first; iteration < batch.first + batch.count; iteration++) {
            cl_kernel generate = kernel_named(&job, "generate_vectors");
            CHECK(clSetKernelArg(generate, 1, sizeof(cl_uint), &batch.seed));
            CHECK(clSetKernelArg(generate, 2, sizeof(cl_uint), &iteration));
            CHECK(clSetKernelArg(generate, 3, sizeof(cl_mem), &vectors));
            launch(&job, generate, count);

            cl_kernel project = kernel_named(&job, "project");
            CHECK(clSetKernelArg(project, 1, sizeof(cl_mem), &job.cube));
            CHECK(clSetKernelArg(project, 2, sizeof(cl_mem), &windows));
            CHECK(clSetKernelArg(project, 3, sizeof(cl_mem), &vectors));
            CHECK(clSetKernelArg(project, 4, sizeof(cl_mem), &tallies));
            launch(&job, project, count);
        }
        read_buffer(&job, windows, cells * sizeof *listed, listed);
        read_buffer(&job, tallies, cells * sizeof *times, times);
        count_votes(job.strip, listed, times, cells, votes);
    }

    free(listed);
    free(times);
    CHECK(clReleaseMemObject(windows));
    CHECK(clReleaseMemObject(vectors));
    CHECK(clReleaseMemObject(tallies));
    finish(&job);
}

// `count` skewers from the batch's first on, in the panels that kernels/include/skewers.h draws.
float *make_skewers(Batch batch, size_t count, size_t bands) {
    float *skewers = allocate(count * bands, sizeof *skewers), *next = skewers;
    for (size_t panel = 0; panel < count; panel += PANEL)
        for (size_t b = 0; b < bands; b++)
            for (size_t s = panel; s < panel + PANEL; s++)
                *next++ = skewer_component(batch.seed, batch.first + s, b);
    return skewers;
}

// PPI has no windows. One work-item for each skewer projects every pixel, and finds the two at its
// ends. Those are the skewer's two votes.
void ppi_original(Run *run, const Piece *piece, Batch batch, Extremes *found) {
    Job job = start(run, piece, 1);
    cl_uint count = round_up(batch.count, MAX(job.group, PANEL));
    size_t bytes = (size_t)count * job.strip.bands * sizeof(cl_float);
    cl_mem skewers = new_buffer(&job, bytes);
    cl_mem extremes = new_buffer(&job, count * sizeof(Extremes));
    float *components = make_skewers(batch, count, job.strip.bands);
    write_buffer(&job, skewers, bytes, components);
    free(components);

    while (run_again(run)) {
        cl_kernel project = kernel_named(&job, "project");
        CHECK(clSetKernelArg(project, 1, sizeof(cl_mem), &job.cube));
        CHECK(clSetKernelArg(project, 2, sizeof(cl_mem), &skewers));
        CHECK(clSetKernelArg(project, 3, sizeof(cl_uint), &count));
        CHECK(clSetKernelArg(project, 4, sizeof(cl_mem), &extremes));
        launch(&job, project, count);
        read_buffer(&job, extremes, batch.count * sizeof *found, found);
    }

    CHECK(clReleaseMemObject(skewers));
    CHECK(clReleaseMemObject(extremes));
    finish(&job);
}
