// The slides' JOCL listing, calculateDFT, in C. The device gets one row at a time, so every row
// pays for an upload, a launch and a wait. The host does the transposes, and a filter's gains.
#include "hosts.h"

#include <stdlib.h>

// ComplexUtil.transpose. In 3D it turns the axes (a, b, c) into (c, a, b), as the kernel does.
static void transpose(const Complex *in, Complex *out, size_t rows, size_t length) {
    for (size_t row = 0; row < rows; row++)
        for (size_t n = 0; n < length; n++)
            out[n * rows + row] = in[row * length + n];
}

// calculateDFT(Complex[])
static void dft_of_row(Job *job, cl_uint N, Direction direction, const Complex *in, Complex *out) {
    cl_float sign = (float)direction, scale = direction == INVERSE ? 1 / (float)N : 1;
    upload(job, &job->input, N, in);
    add_items(job, step_kernel(job, "DFT"), (Route){&job->input, job->pair}, N, 1,
              ARGS(ARG(N), ARG(N), ARG(sign), ARG(scale)));
    launch_now(job, &job->launches);
    download(job, job->pair, N, out);
}

// calculateDFT(Complex[][])
static void calculate_dft(Job *job, const Shape *shape, Direction direction, const Complex *in,
                          Complex *out) {
    size_t points = shape_points(shape);
    Complex *bins = allocate(points, sizeof *bins);
    for (size_t axis = 0; axis < shape->rank; axis++, in = out) {
        size_t length = shape_side(shape, axis), rows = points / length;
        for (size_t i = 0; i < rows; i++) {
            if (length == 1) // its own transform
                bins[i] = in[i];
            else
                dft_of_row(job, length, direction, in + i * length, bins + i * length);
        }
        transpose(bins, out, rows, length);
    }
    free(bins);
}

void row_by_row(Run *run, Task task) {
    const Shape *shape = &task.shape;
    uint32_t longest = MAX(shape_side(shape, 0), MAX(shape_side(shape, 1), shape_side(shape, 2)));
    Job *job = job_start(run, (Shape){1, {longest}});
    step_kernel(job, "DFT"); // builds it off the clock
    while (run_again(run)) {
        calculate_dft(job, shape, task.direction, task.in, task.out);
        if (task.filter) {
            gain_reference(shape, *task.filter, task.out);
            calculate_dft(job, shape, INVERSE, task.out, task.out);
        }
    }
    job_finish(job);
}
