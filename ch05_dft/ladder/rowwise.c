// The slides' JOCL listing, calculateDFT, in C. The device gets one row at a time, so every row
// pays for an upload, a launch and a wait. The host does the transposes, and a filter's gains.
#include "hosts.h"
#include "job.h"

#include <stdlib.h>

// ComplexUtil.transpose. In 3D it turns the axes (a, b, c) into (c, a, b), as the kernel does.
static void transpose(const Complex *in, Complex *out, size_t rows, size_t length) {
    for (size_t row = 0; row < rows; row++)
        for (size_t n = 0; n < length; n++)
            out[n * rows + row] = in[row * length + n];
}

// calculateDFT(Complex[]). `row` has the kernel's buffers timeIn and freqOut.
static void dft_of_row(Job *job, const cl_mem row[2], cl_uint N, Direction direction,
                       const Complex *in, Complex *out) {
    cl_float sign = (float)direction, scale = direction == INVERSE ? 1 / (float)N : 1;
    upload(job, row[0], N, in);
    launch_items(job, step_kernel(job, "DFT"), N, 1,
                 ARGS(ARG(row[0]), ARG(row[1]), ARG(N), ARG(N), ARG(sign), ARG(scale)));
    download(job, row[1], N, out);
}

// calculateDFT(Complex[][])
static void calculate_dft(Job *job, const cl_mem row[2], const Shape *shape, Direction direction,
                          const Complex *in, Complex *out) {
    size_t points = shape_points(shape);
    Complex *bins = allocate(points, sizeof *bins);
    for (size_t axis = 0; axis < shape->rank; axis++, in = out) {
        size_t length = shape_side(shape, axis), rows = points / length;
        for (size_t i = 0; i < rows; i++) {
            if (length == 1) // its own transform
                bins[i] = in[i];
            else
                dft_of_row(job, row, length, direction, in + i * length, bins + i * length);
        }
        transpose(bins, out, rows, length);
    }
    free(bins);
}

void dft_row_by_row(Run *run, const Shape *shape, Direction direction, const Filter *filter,
                    const Complex *in, Complex *out) {
    Job job = job_start(run);
    step_kernel(&job, "DFT"); // builds it off the clock
    size_t longest = MAX(shape_side(shape, 0), MAX(shape_side(shape, 1), shape_side(shape, 2)));
    cl_mem row[2] = {new_buffer(&job, longest, NULL), new_buffer(&job, longest, NULL)};
    while (run_again(run)) {
        calculate_dft(&job, row, shape, direction, in, out);
        if (filter) {
            gain_reference(shape, *filter, out);
            calculate_dft(&job, row, shape, INVERSE, out, out);
        }
    }
    job_finish(&job);
    release(row[0]);
    release(row[1]);
}
