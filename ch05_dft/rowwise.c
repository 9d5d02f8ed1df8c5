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

void row_by_row(Run *run, const Shape *shape, Direction direction, const Filter *filter,
                const Complex *in, Complex *out) {
    size_t rank = shape->rank, count = filter ? 2 * rank : rank;
    Job row_jobs[6]; // a filter has a second set, for the way back
    for (size_t i = 0; i < count; i++) {
        Shape row = {1, {shape->sides[i % rank]}};
        job_start(&row_jobs[i], run, row.sides[0]);
        add_transform(&row_jobs[i], &row, i < rank ? direction : INVERSE);
        job_open(&row_jobs[i]);
    }
    while (run_again(run)) {
        calculate_dft(row_jobs, shape, in, out);
        if (filter) {
            gain_reference(shape, *filter, out);
            calculate_dft(row_jobs + rank, shape, out, out);
        }
    }
    for (size_t i = 0; i < count; i++)
        job_close(&row_jobs[i]);
}
