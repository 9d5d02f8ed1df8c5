// The slides' design ("Implementacao da DFT"), which is --variant original: the DFT of each row,
// then a transpose, once for each axis. The data stays on the device from the first to the last.
#include "dft.h"
#include "program.h"

#include <stdlib.h>

typedef struct {
    const Run *run;
    Device *device;
    Program *program;
    cl_uint points;
    cl_mem bins; // what the kernel DFT writes
    cl_mem rows; // what it reads next: the bins after their transpose or their gains
} Job;

// Given `content`, the buffer starts as a copy of that.
static cl_mem new_buffer(const Device *device, size_t bytes, void *content) {
    device_require(device, bytes);
    cl_int status;
    cl_mem_flags flags = CL_MEM_READ_WRITE | (content ? CL_MEM_COPY_HOST_PTR : 0);
    cl_mem buffer = clCreateBuffer(device->context, flags, bytes, content, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return buffer;
}

// Every kernel here has one work-item for each point, in work-groups of 128 if it allows that many.
static void launch(const Job *job, cl_kernel kernel) {
    size_t group;
    do
        group = group_width(job->run, 128);
    while (!device_allows(job->device, kernel, group));
    size_t range = round_up(job->points, group);
    CHECK(clEnqueueNDRangeKernel(job->device->queue, kernel, 1, NULL, &range, &group, 0, NULL,
                                 profile_event(kernel)));
}

// "DFT 2D e 3D". Each transpose brings the next axis into the rows, and the last one restores the
// order. Returns the buffer that has the result.
static cl_mem transform(const Job *job, const Shape *shape, Direction direction, cl_mem data) {
    for (size_t axis = 0; axis < shape->rank; axis++) {
        cl_uint N = shape_side(shape, axis);
        if (N == 1) // a row of one point is its own transform
            continue;

        // "DFT em cada linha"
        cl_float sign = (float)direction, scale = direction == INVERSE ? 1 / (float)N : 1;
        cl_kernel dft = program_kernel(job->program, "DFT");
        CHECK(clSetKernelArg(dft, 0, sizeof(cl_mem), &data));
        CHECK(clSetKernelArg(dft, 1, sizeof(cl_mem), &job->bins));
        CHECK(clSetKernelArg(dft, 2, sizeof(cl_uint), &job->points));
        CHECK(clSetKernelArg(dft, 3, sizeof(cl_uint), &N));
        CHECK(clSetKernelArg(dft, 4, sizeof(cl_float), &sign));
        CHECK(clSetKernelArg(dft, 5, sizeof(cl_float), &scale));
        launch(job, dft);
        if (N == job->points) // a single row needs no transpose
            return job->bins;

        // "Transpoe"
        cl_kernel transpose = program_kernel(job->program, "transpose");
        CHECK(clSetKernelArg(transpose, 0, sizeof(cl_mem), &job->bins));
        CHECK(clSetKernelArg(transpose, 1, sizeof(cl_mem), &job->rows));
        CHECK(clSetKernelArg(transpose, 2, sizeof(cl_uint), &job->points));
        CHECK(clSetKernelArg(transpose, 3, sizeof(cl_uint), &N));
        launch(job, transpose);
        data = job->rows;
    }
    return data;
}

// `lowpass` and `highpass` are not in the slides. Their kernel is in kernels/include/gain.h, and
// multiplies each bin by a factor from one table for each axis.
static void apply_gains(const Job *job, cl_kernel gain, const Shape *shape, cl_uint high,
                        const cl_mem tables[3], cl_mem spectrum) {
    cl_uint width = shape_side(shape, 0), height = shape_side(shape, 1);
    CHECK(clSetKernelArg(gain, 0, sizeof(cl_mem), &spectrum));
    CHECK(clSetKernelArg(gain, 1, sizeof(cl_mem), &job->rows));
    CHECK(clSetKernelArg(gain, 2, sizeof(cl_uint), &job->points));
    CHECK(clSetKernelArg(gain, 3, sizeof(cl_uint), &width));
    CHECK(clSetKernelArg(gain, 4, sizeof(cl_uint), &height));
    for (cl_uint axis = 0; axis < 3; axis++)
        CHECK(clSetKernelArg(gain, 5 + axis, sizeof(cl_mem), &tables[axis]));
    CHECK(clSetKernelArg(gain, 8, sizeof(cl_uint), &high));
    launch(job, gain);
}

void dft_original(Run *run, const Shape *shape, Direction direction, const Filter *filter,
                  const Complex *in, Complex *out) {
    Device *device = run->device;
    size_t bytes = shape_points(shape) * sizeof(Complex);

    run_phase(run, SETUP);
    cl_mem signal = new_buffer(device, bytes, NULL), result = signal, tables[3] = {0};
    Job job = {run,
               device,
               program_build(run, "%s", ""),
               shape_points(shape),
               new_buffer(device, bytes, NULL),
               new_buffer(device, bytes, NULL)};
    cl_kernel gain = filter ? program_kernel(program_shared(run, "shared.cl"), "gain") : NULL;
    for (size_t axis = 0; filter && axis < 3; axis++) {
        float *factors = gaussians(*filter, shape_side(shape, axis));
        tables[axis] = new_buffer(device, shape_side(shape, axis) * sizeof *factors, factors);
        free(factors);
    }

    run_phase(run, UPLOAD);
    CHECK(clEnqueueWriteBuffer(device->queue, signal, CL_TRUE, 0, bytes, in, 0, NULL, NULL));

    while (run_again(run)) {
        result = transform(&job, shape, direction, signal);
        if (filter) {
            apply_gains(&job, gain, shape, filter->high, tables, result);
            result = transform(&job, shape, INVERSE, job.rows);
        }
    }

    run_phase(run, DOWNLOAD);
    CHECK(clEnqueueReadBuffer(device->queue, result, CL_TRUE, 0, bytes, out, 0, NULL, NULL));

    run_phase(run, IDLE);
    CHECK(clReleaseMemObject(signal));
    CHECK(clReleaseMemObject(job.bins));
    CHECK(clReleaseMemObject(job.rows));
    for (size_t axis = 0; filter && axis < 3; axis++)
        CHECK(clReleaseMemObject(tables[axis]));
}
