// The slides' JOCL listing, calculateDFT, in C. The device gets one row at a time, so every row
// pays for an upload, a launch and a wait. The host does the transposes, and a filter's gains.
#include "job.h"

#include <stdlib.h>

// ComplexUtil.transpose. In 3D it turns the axes (a, b, c) into (c, a, b), as the kernel does.
static void transpose(const Complex *in, Complex *out, size_t rows, size_t length) {
    for (size_t row = 0; row < rows; row++)
        for (size_t n = 0; n < length; n++)
            out[n * rows + row] = in[row * length + n];
}

// calculateDFT(Complex[][]). `row_jobs` has the transform of one row for each axis.
static void calculate_dft(const Job *row_jobs, const Shape *shape, const Complex *in,
                          Complex *out) {
    size_t points = shape_points(shape);
    Complex *bins = allocate(points, sizeof *bins);
    for (size_t axis = shape->rank; axis-- > 0; in = out) {
        size_t length = shape->sides[axis], rows = points / length;
        for (size_t row = 0; row < rows; row++)
            job_trip(&row_jobs[axis], in + row * length, bins + row * length);
        transpose(bins, out, rows, length);
    }
    free(bins);
}

static void open_row_job(Job *job, Run *run, uint32_t length, Direction direction) {
    job_start(job, run, length);
    add_transform(job, &(Shape){1, {length}}, direction);
    job_open(job);
}

void row_by_row(Run *run, const Shape *shape, Direction direction, const Filter *filter,
                const Complex *in, Complex *out) {
    Job there[3], back[3];
    for (size_t axis = 0; axis < shape->rank; axis++) {
        open_row_job(&there[axis], run, shape->sides[axis], direction);
        if (filter)
            open_row_job(&back[axis], run, shape->sides[axis], INVERSE);
    }
    while (run_again(run)) {
        calculate_dft(there, shape, in, out);
        if (filter) {
            gain_reference(shape, *filter, out);
            calculate_dft(back, shape, out, out);
        }
    }
    for (size_t axis = 0; axis < shape->rank; axis++) {
        job_close(&there[axis]);
        if (filter)
            job_close(&back[axis]);
    }
}
